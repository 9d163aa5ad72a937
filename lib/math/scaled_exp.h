/* A scale times an exponential, which by itself may overflow or underflow where they do not. */
#ifndef RNGD_MATH_SCALED_EXP_H
#define RNGD_MATH_SCALED_EXP_H

#include "math/exp.h"

/* Beyond this, e^x takes any scale but 0 out of range, with a factor of 10^200 to spare. */
#define SCALED_EXP_LIMIT 2000.0

/* 2^k, for a whole number from -1022 to 1023. */
SIMD_INLINE vf64 power_of_two(vf64 k)
{
    return (vf64)((vu64)f64_splat(1) + ((vu64)(k + EXPONENT_SHIFT) << 52));
}

SIMD_INLINE vf64 limited_in_size(vf64 x, double limit)
{
    return f64_min(f64_max(x, f64_splat(-limit)), f64_splat(limit));
}

/* scale x 2^k, for x from 2^-100 to 2^100 in size and |k| <= 2900. It is never NaN. */
SIMD_INLINE vf64 scaled_by_power_of_two(vf64 scale, vf64 x, vf64 k)
{
    if (!mask64_any((vi64)(f64_abs(k) > 900.0)))
        return scale * (x * power_of_two(k));

    vf64 first = limited_in_size(k, 900), second = limited_in_size(k - first, 1000);
    return scale * (x * power_of_two(first)) * power_of_two(second) *
           power_of_two(k - first - second);
}

/* scale e^x, for any x but NaN. */
SIMD_INLINE vf64 scaled_exp(vf64 scale, vf64 x)
{
    vu64 exponent;
    vf64 power = exp_reduced(limited_in_size(x, SCALED_EXP_LIMIT), &exponent);

    return scaled_by_power_of_two(scale, power, (vf64)exponent - EXPONENT_SHIFT);
}

#endif
