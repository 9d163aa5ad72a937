/*
 * Other libraries' formulas, written once for float and double.
 *
 * Values stay doubles, and rounded() follows each step that the library takes in its own type. For
 * + - * / and sqrt of floats, that gives just what float arithmetic would, since a double has over
 * twice the digits. For log, sin and cos it nearly always gives the correctly rounded float.
 */
#ifndef RNGD_COMPAT_PRECISION_H
#define RNGD_COMPAT_PRECISION_H

#include "distribution.h"
#include "math/convert.h"

SIMD_INLINE vf64 as_float(vf64 x)
{
    return __builtin_convertvector(__builtin_convertvector(x, vf32_short), vf64);
}

SIMD_INLINE vf64 rounded(vf64 x, bool single)
{
    return single ? as_float(x) : x;
}

/* The 16-bit types are worked out in float32 too. */
static inline bool is_single(const rngd_sampler *sampler)
{
    return sampler->dtype != RNGD_FLOAT64;
}

/* A real parameter, for values i onwards. */
SIMD_INLINE vf64 load_param(const struct block *block, size_t param, size_t i)
{
    return block->columns ? f64_load(block->columns[param].reals + i)
                          : f64_splat(block->sampler->arguments[param].value.real);
}

SIMD_INLINE void store_values(void *out, size_t i, vf64 x, bool single)
{
    if (single)
        f64_store_as_floats((float *)out + i, x);
    else
        f64_store((double *)out + i, x);
}

#endif
