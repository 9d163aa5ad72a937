/* The triangular distribution, by inversion: a square root, measured from the end on its side of
 * the mode.
 */
#ifndef RNGD_DISTRIBUTIONS_TRIANGULAR_H
#define RNGD_DISTRIBUTIONS_TRIANGULAR_H

#include "distributions/shared/inputs.h"
#include "math/round_to_type.h"

enum {
    TRIANGULAR_MIN,
    TRIANGULAR_MODE,
    TRIANGULAR_MAX
};

/* `factor` is 2 where the ends are halved to keep their difference finite. */
struct triangular_setup {
    vf64 low, high, width, factor;
    vf64 below, above; /* the areas on each side of the mode */
    struct bounds bounds;
};

LAW struct triangular_setup triangular_setup_of(vf64 min, vf64 mode, vf64 max,
                                                const struct float_format *format)
{
    vi64 overflows = (vi64)(max - min == INFINITY), is_point = (vi64)(min == max);
    vf64 shrink = f64_select(overflows, f64_splat(0.5), f64_splat(1));
    vf64 low = min * shrink, peak = mode * shrink, high = max * shrink;
    vf64 divisor = f64_select(is_point, f64_splat(1), high - low);
    struct bounds bounds = bounds_rounded_inwards(min, max, format);

    return (struct triangular_setup){
        .low = low,
        .high = high,
        .width = high - low,
        .factor = f64_select(overflows, f64_splat(2), f64_splat(1)),
        .below = (peak - low) / divisor,
        .above = (high - peak) / divisor,
        .bounds = {f64_select(is_point, min, bounds.least), f64_select(is_point, min, bounds.most)},
    };
}

LAW vf64 triangular_value(const struct triangular_setup *setup, struct bits bits)
{
    vf64 v = open_uniform(bits);
    vi64 rising = (vi64)(v < setup->below);
    vf64 reach = f64_sqrt(f64_select(rising, v * setup->below, (1 - v) * setup->above));
    vf64 x = f64_fma(f64_select(rising, setup->width, -setup->width), reach,
                     f64_select(rising, setup->low, setup->high));

    return kept_within(setup->bounds, x * setup->factor);
}

SIMD_INLINE struct triangular_setup triangular_setup_from(const struct inputs *in)
{
    return triangular_setup_of(real_input(in, TRIANGULAR_MIN), real_input(in, TRIANGULAR_MODE),
                               real_input(in, TRIANGULAR_MAX), in->format);
}

LAW vf64 triangular_draw(const struct inputs *in)
{
    const struct triangular_setup setup = triangular_setup_from(in);
    return triangular_value(&setup, in->bits);
}

#endif
