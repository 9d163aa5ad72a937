/* The standard normal quantile, a block at a time. Arrays are padded as a block's are. */
#ifndef RNGD_METHODS_NORMAL_QUANTILES_H
#define RNGD_METHODS_NORMAL_QUANTILES_H

#include "core/block.h"
#include "simd/simd.h"

/* normal_quantile() of each area. */
void PER_BACKEND(normal_quantiles)(double *restrict z, const double *restrict areas, size_t count);

/* standard_normal_value() of each of a block's b. */
void PER_BACKEND(standard_normals)(double *restrict z, const struct block *block);

/* standard_normal_value_f32() of each of its w. */
void PER_BACKEND(standard_normals_f32)(float *restrict z, const struct block *block);

#endif
