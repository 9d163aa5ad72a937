/*
 * The samplers' exponential. Its bits are frozen with theirs.
 *
 * Method: x = k ln 2 + r with |r| <= ln 2 / 2, and e^x = 2^k (1 + r + r^2 P(r)).
 * Range:  |x| <= 708. Anything else gives an unspecified result.
 * Error:  tests/lib/math.c fails above 2 ulp.
 */
#ifndef RNGD_MATH_EXP_H
#define RNGD_MATH_EXP_H

#include "math/coefficients.h"
#include "math/polynomial.h"

SIMD_INLINE vf64 sampler_exp(vf64 x)
{
    /* Adding this rounds to a whole number, which is then the low bits of the sum. */
    const double shift = 0x1.8p52;
    vf64 shifted = f64_fma(x, f64_splat(INVERSE_LN2), f64_splat(shift));
    vf64 k = shifted - shift;
    vf64 r = f64_fma(k, f64_splat(-LN2_LOW), f64_fma(k, f64_splat(-LN2_HIGH), x));
    vf64 power = 1 + f64_fma(r * r, POLYNOMIAL_F64(EXP_REST, r), r);
    return (vf64)((vu64)power + ((vu64)shifted << 52));
}

#endif
