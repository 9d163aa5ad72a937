/* For kernels that work in float64 whatever their type, and take real parameters. */
#ifndef RNGD_SAMPLERS_REALS_H
#define RNGD_SAMPLERS_REALS_H

#include "core/distribution.h"
#include "math/convert.h"
#include "simd/worklist.h"

/* A parameter of a block's values, read in the same way whether it is a scalar or a column. */
struct real_param {
    const double *column; /* NULL for a scalar */
    vf64 scalar;
};

SIMD_INLINE struct real_param real_param_of(const struct block *block, size_t index)
{
    return (struct real_param){block->columns ? block->columns[index].reals : NULL,
                               f64_splat(block->sampler->arguments[index].value.real)};
}

SIMD_INLINE vf64 real_param_at(const struct real_param *param, size_t i)
{
    return param->column ? f64_load(param->column + i) : param->scalar;
}

SIMD_INLINE vf64 real_param_listed(const struct real_param *param, const uint16_t *list)
{
    return param->column ? f64_gather(param->column, list) : param->scalar;
}

/* Both steps at once, where the kernel's speed does not hang on it. */
SIMD_INLINE vf64 load_param(const struct block *block, size_t index, size_t i)
{
    const struct real_param param = real_param_of(block, index);
    return real_param_at(&param, i);
}

/* Stores values i onwards as doubles if `wide`, and otherwise rounded to floats. */
SIMD_INLINE void store_reals(void *out, size_t i, vf64 x, bool wide)
{
    if (wide)
        f64_store((double *)out + i, x);
    else
        f64_store_as_floats((float *)out + i, x);
}

#endif
