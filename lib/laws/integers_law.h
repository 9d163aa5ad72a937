/*
 * Whole numbers from `least` to least + span: least + floor((span + 1) x), where the fraction x is
 * b followed by 64 side bits. Nothing is rejected, and each probability is right to a relative
 * 2^-64.
 */
#ifndef RNGD_LAWS_INTEGERS_LAW_H
#define RNGD_LAWS_INTEGERS_LAW_H

#include "laws/bits.h"
#include "laws/side.h"
#include "math/wide_product.h"

/* Both are modulo 2^64. */
struct integers_law {
    vu64 least, span;
};

LAW struct integers_law integers_law_of(vi64 min, vi64 max)
{
    return (struct integers_law){(vu64)min, (vu64)max - (vu64)min};
}

/* The value of b alone. Side bits add at most `span` to the low half: *open is where that carries.
 */
SIMD_INLINE vu64 integers_estimate(struct integers_law law, vu64 b, vi64 *open)
{
    struct wide_product product = times_span_plus_one(law.span, b);

    *open = (vi64)(product.low > ~law.span);
    return law.least + product.high;
}

SIMD_INLINE vu64 integers_corrected(vu64 estimate, vu64 span, vu64 b, vu64 side_bits)
{
    vu64 low = times_span_plus_one(span, b).low;
    return estimate - (vu64)(times_span_plus_one(span, side_bits).high > ~low);
}

LAW vi64 integers_value(struct integers_law law, struct bits bits, struct side side)
{
    vi64 open;
    vu64 value = integers_estimate(law, bits.b, &open);

    /* A Sobol point is exactly its one word. */
    if (!bits.is_word && mask64_any(open))
        value = integers_corrected(value, law.span, bits.b, side_block(side, 0).first);
    return (vi64)value;
}

#endif
