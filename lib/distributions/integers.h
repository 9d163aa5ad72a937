/*
 * Whole numbers from `least` to least + span: least + floor((span + 1) x), where the fraction x is
 * b followed by 64 side bits. Nothing is rejected, and each probability is right to a relative
 * 2^-64.
 */
#ifndef RNGD_DISTRIBUTIONS_INTEGERS_H
#define RNGD_DISTRIBUTIONS_INTEGERS_H

#include "distributions/shared/inputs.h"
#include "math/wide_product.h"

enum {
    INTEGERS_MIN,
    INTEGERS_MAX
};

/* Both are modulo 2^64. */
struct integers_setup {
    vu64 least, span;
};

LAW struct integers_setup integers_setup_of(vi64 min, vi64 max)
{
    return (struct integers_setup){(vu64)min, (vu64)max - (vu64)min};
}

/* The value of b alone. Side bits add at most `span` to the low half: *open is where that carries.
 */
SIMD_INLINE vu64 integers_estimate(struct integers_setup setup, vu64 b, vi64 *open)
{
    struct wide_product product = times_span_plus_one(setup.span, b);

    *open = (vi64)(product.low > ~setup.span);
    return setup.least + product.high;
}

SIMD_INLINE vu64 integers_corrected(vu64 estimate, vu64 span, vu64 b, vu64 side_bits)
{
    vu64 low = times_span_plus_one(span, b).low;
    return estimate - (vu64)(times_span_plus_one(span, side_bits).high > ~low);
}

LAW vi64 integers_value(struct integers_setup setup, struct bits bits, struct side side)
{
    vi64 open;
    vu64 value = integers_estimate(setup, bits.b, &open);

    /* A Sobol point is exactly its one word. */
    if (!bits.is_word && mask64_any(open))
        value = integers_corrected(value, setup.span, bits.b, side_block(side, 0).first);
    return (vi64)value;
}

SIMD_LONG vi64 integers_draw(const struct inputs *in)
{
    struct integers_setup setup =
        integers_setup_of(integer_input(in, INTEGERS_MIN), integer_input(in, INTEGERS_MAX));
    return integers_value(setup, in->bits, in->side);
}

#endif
