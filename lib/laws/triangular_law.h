/* The triangular law, by inversion: a square root, measured from the end on its side of the mode.
 */
#ifndef RNGD_LAWS_TRIANGULAR_LAW_H
#define RNGD_LAWS_TRIANGULAR_LAW_H

#include "laws/bits.h"
#include "math/round_to_type.h"

/* `factor` is 2 where the ends are halved to keep their difference finite. */
struct triangular_law {
    vf64 low, high, width, factor;
    vf64 below, above; /* the areas on each side of the mode */
    struct bounds bounds;
};

LAW struct triangular_law triangular_law_of(vf64 min, vf64 mode, vf64 max,
                                            const struct float_format *format)
{
    vi64 overflows = (vi64)(max - min == INFINITY), is_point = (vi64)(min == max);
    vf64 shrink = f64_select(overflows, f64_splat(0.5), f64_splat(1));
    vf64 low = min * shrink, peak = mode * shrink, high = max * shrink;
    vf64 divisor = f64_select(is_point, f64_splat(1), high - low);
    struct bounds bounds = bounds_rounded_inwards(min, max, format);

    return (struct triangular_law){
        .low = low,
        .high = high,
        .width = high - low,
        .factor = f64_select(overflows, f64_splat(2), f64_splat(1)),
        .below = (peak - low) / divisor,
        .above = (high - peak) / divisor,
        .bounds = {f64_select(is_point, min, bounds.least), f64_select(is_point, min, bounds.most)},
    };
}

LAW vf64 triangular_value(const struct triangular_law *law, struct bits bits)
{
    vf64 v = open_uniform(bits);
    vi64 rising = (vi64)(v < law->below);
    vf64 reach = f64_sqrt(f64_select(rising, v * law->below, (1 - v) * law->above));
    vf64 x = f64_fma(f64_select(rising, law->width, -law->width), reach,
                     f64_select(rising, law->low, law->high));

    return kept_within(law->bounds, x * law->factor);
}

#endif
