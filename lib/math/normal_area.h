/* Tail areas of the standard normal distribution, through Mills' ratio R(x) = area above x /
 * density. */
#ifndef RNGD_MATH_NORMAL_AREA_H
#define RNGD_MATH_NORMAL_AREA_H

#include "math/exp.h"

/* From here on the area stays at 1e-127, which no sampler can tell from 0. */
#define AREA_END 24.0

/* The area above x >= 0. */
SIMD_INLINE vf64 normal_area_above(vf64 x)
{
    x = f64_min(x, f64_splat(AREA_END));
    vf64 mills = POLYNOMIAL_F64(MILLS_P, x) / POLYNOMIAL_F64(MILLS_Q, x);
    return sampler_exp(-0.5 * x * x) * (INVERSE_SQRT_2PI * mills);
}

/* x R(x) for x >= 16, given 1 / x^2. */
SIMD_INLINE vf64 scaled_mills_ratio(vf64 inverse_square)
{
    return POLYNOMIAL_F64(MILLS_FAR, inverse_square);
}

#endif
