/* Rounding doubles to the values of a float type. The results stay doubles. */
#ifndef RNGD_MATH_ROUND_TO_TYPE_H
#define RNGD_MATH_ROUND_TO_TYPE_H

#include <math.h>

#include "base/dtype.h"
#include "simd/simd.h"

/* The type's step at x. */
SIMD_INLINE vf64 step_in_type(vf64 x, const struct float_format *format)
{
    vf64 binade = (vf64)((vi64)x & 0x7FF0000000000000);
    return f64_max(binade, f64_splat(format->least_normal)) * format->epsilon;
}

/* To nearest, ties to even, as if the exponent had no upper limit. */
SIMD_INLINE vf64 round_to_type(vf64 x, const struct float_format *format)
{
    if (format->epsilon == DBL_EPSILON)
        return x;
    /* The last bit of the sum is worth one step. */
    vf64 shift = step_in_type(x, format) * 0x1.8p52;
    return f64_select((vi64)(f64_abs(x) < 0x1p900), (x + shift) - shift, x);
}

/* The least value of the type that is not below x, which may be an infinity. */
SIMD_INLINE vf64 round_up_to_type(vf64 x, const struct float_format *format)
{
    if (format->epsilon == DBL_EPSILON)
        return x;
    vf64 up = round_to_type(x, format);
    up = f64_select((vi64)(up < x), up + step_in_type(x, format), up);
    up = f64_select((vi64)(up > format->largest), f64_splat(INFINITY), up);
    return f64_select((vi64)(x == -INFINITY), x, f64_max(up, f64_splat(-format->largest)));
}

SIMD_INLINE vf64 round_down_to_type(vf64 x, const struct float_format *format)
{
    /* Subtracting from 0, unlike negating, never makes -0. */
    return 0 - round_up_to_type(-x, format);
}

struct bounds {
    vf64 least, most;
};

/* Rounding is monotone, so a value within these is still within min and max after it. */
SIMD_INLINE struct bounds bounds_rounded_inwards(vf64 min, vf64 max,
                                                 const struct float_format *format)
{
    const vf64 largest = f64_splat(format->largest);

    if (format->epsilon == DBL_EPSILON)
        return (struct bounds){min, round_down_to_type(max, format)};
    /* A bound just past the largest number stands for it. */
    return (struct bounds){f64_min(round_up_to_type(min, format), largest),
                           f64_max(round_down_to_type(max, format), -largest)};
}

SIMD_INLINE vf64 kept_within(struct bounds bounds, vf64 x)
{
    return f64_min(bounds.most, f64_max(bounds.least, x));
}

#endif
