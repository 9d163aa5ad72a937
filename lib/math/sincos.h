/*
 * The samplers' sine and cosine. Their bits are frozen with the samplers'.
 *
 * Method: x = k pi/2 + r, with |r| <= pi/4 and pi/2 in two parts; taking away the first is exact.
 *         Polynomials give the sine and cosine of r, and k mod 4 swaps and negates them.
 * Range:  0 to 7, a little over a turn.
 * Error:  tests/lib/math.c fails above 2 ulp.
 */
#ifndef RNGD_MATH_SINCOS_H
#define RNGD_MATH_SINCOS_H

#include "generated/sampler_coefficients.h"
#include "math/polynomial.h"

struct sincos {
    vf64 sin, cos;
};

/* For |r| <= pi/4. */
SIMD_INLINE struct sincos sincos_reduced(vf64 r)
{
    vf64 square = r * r;

    return (struct sincos){f64_fma(r * square, POLYNOMIAL_F64(SIN_REST, square), r),
                           f64_fma(square, POLYNOMIAL_F64(COS_REST, square), f64_splat(1))};
}

/* Of pi q, for |q| <= 1/2. The reduction is exact, so the cosine keeps its digits near 0. */
SIMD_INLINE struct sincos sincos_of_half_turns(vf64 q)
{
    vf64 size = f64_abs(q);
    vi64 swapped = (vi64)(size > 0.25);
    struct sincos near = sincos_reduced(2 * HALF_PI_HIGH * f64_min(size, 0.5 - size));

    return (struct sincos){f64_flip_sign(f64_select(swapped, near.cos, near.sin), q),
                           f64_select(swapped, near.sin, near.cos)};
}

SIMD_INLINE struct sincos sampler_sincos(vf64 x)
{
    vf64 shifted = f64_fma(x, f64_splat(INVERSE_HALF_PI), f64_splat(0x1.8p52));
    vf64 k = shifted - 0x1.8p52;
    vf64 r = f64_fma(k, f64_splat(-HALF_PI_LOW), f64_fma(k, f64_splat(-HALF_PI_HIGH), x));
    struct sincos near = sincos_reduced(r);

    vu64 quadrant = (vu64)shifted; /* k is in its low bits */
    vi64 swapped = (vi64)(-(quadrant & 1));
    return (struct sincos){
        .sin = f64_flip_sign(f64_select(swapped, near.cos, near.sin), (vf64)(quadrant << 62)),
        .cos = f64_flip_sign(f64_select(swapped, near.sin, near.cos), (vf64)((quadrant + 1) << 62)),
    };
}

#endif
