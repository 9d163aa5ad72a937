/* The standard normal quantile, a block at a time. Arrays are padded as a block's are. */
#ifndef RNGD_MATH_NORMAL_QUANTILE_H
#define RNGD_MATH_NORMAL_QUANTILE_H

#include "generated/sampler_coefficients.h"
#include "math/convert.h"
#include "math/polynomial.h"

#define QUANTILE_EDGE_SQUARED (QUANTILE_CENTRAL_EDGE * QUANTILE_CENTRAL_EDGE)

/* The quantile of 1/2 + q, for |q| <= QUANTILE_CENTRAL_EDGE. */
SIMD_INLINE vf64 normal_quantile_central(vf64 q)
{
    vf64 r = f64_fma(-q, q, f64_splat(QUANTILE_EDGE_SQUARED));
    return q * POLYNOMIAL_F64(QUANTILE_CENTRAL_P, r) / POLYNOMIAL_F64(QUANTILE_CENTRAL_Q, r);
}

/* The smaller of the areas below and above a point, negative if that is the one below. */
SIMD_INLINE vf64 signed_tail_area(vf64 below, vf64 above)
{
    return f64_select((vi64)(below < above), -below, above);
}

/* The points with these signed tail areas, each from 1e-78 to 1/2 in size. */
void PER_BACKEND(normal_quantiles)(double *restrict z, const double *restrict areas, size_t count);

/* The quantiles of the open uniforms of b. count is not 0. */
void PER_BACKEND(normal_quantiles_of_bits)(double *restrict z, const uint64_t *restrict b,
                                           double half_step, size_t count);

/* The quantiles of (w + 1/2) 2^-32. */
void PER_BACKEND(normal_quantiles_f32)(float *restrict z, const uint32_t *restrict w, size_t count);

#endif
