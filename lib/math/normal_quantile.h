/* The standard normal quantile, a block at a time. Arrays are padded as a block's are. */
#ifndef RNGD_MATH_NORMAL_QUANTILE_H
#define RNGD_MATH_NORMAL_QUANTILE_H

#include "math/convert.h"

/* The smaller of the areas below and above a point, negative if that is the one below. */
SIMD_INLINE vf64 signed_tail_area(vf64 below, vf64 above)
{
    return f64_select((vi64)(below < above), -below, above);
}

/* The points with these signed tail areas, each from 1e-78 to 1/2 in size. */
void PER_BACKEND(normal_quantiles)(double *restrict z, const double *restrict areas, size_t count);

/* The quantiles of (w + 1/2) 2^-32. */
void PER_BACKEND(normal_quantiles_f32)(float *restrict z, const uint32_t *restrict w, size_t count);

#endif
