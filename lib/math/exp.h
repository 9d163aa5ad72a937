/*
 * The samplers' exponential. Its bits are frozen with theirs.
 *
 * Method: x = k ln 2 + r with |r| <= ln 2 / 2, and e^x = 2^k (1 + r + r^2 P(r)).
 * Error:  tests/lib/math.c fails above 2 ulp.
 */
#ifndef RNGD_MATH_EXP_H
#define RNGD_MATH_EXP_H

#include "generated/sampler_coefficients.h"
#include "math/polynomial.h"

/* Adding this rounds to a whole number, which is then the low bits of the sum. */
#define EXPONENT_SHIFT 0x1.8p52

/* Gives e^r - 1, and in *exponent the bits of k + EXPONENT_SHIFT. */
SIMD_INLINE vf64 expm1_reduced(vf64 x, vu64 *exponent)
{
    vf64 shifted = f64_fma(x, f64_splat(INVERSE_LN2), f64_splat(EXPONENT_SHIFT));
    vf64 k = shifted - EXPONENT_SHIFT;
    vf64 r = f64_fma(k, f64_splat(-LN2_LOW), f64_fma(k, f64_splat(-LN2_HIGH), x));

    *exponent = (vu64)shifted;
    return f64_fma(r * r, POLYNOMIAL_F64(EXP_REST, r), r);
}

SIMD_INLINE vf64 exp_reduced(vf64 x, vu64 *exponent)
{
    return 1 + expm1_reduced(x, exponent);
}

/* For |x| <= 708. Anything else gives an unspecified result. */
SIMD_INLINE vf64 sampler_exp(vf64 x)
{
    vu64 k;
    vf64 power = exp_reduced(x, &k);
    return (vf64)((vu64)power + (k << 52));
}

/* For any x but NaN. 2^k goes in as two factors, so the last product underflows or overflows. */
SIMD_INLINE vf64 sampler_exp_anywhere(vf64 x)
{
    const vf64 limit = f64_splat(750);
    vu64 k;
    vf64 power =
        exp_reduced(f64_select((vi64)(f64_abs(x) > limit), f64_flip_sign(limit, x), x), &k);
    vu64 half = k >> 1 << 52;

    return (vf64)((vu64)power + half) * (vf64)((vu64)f64_splat(1) + ((k << 52) - half));
}

#endif
