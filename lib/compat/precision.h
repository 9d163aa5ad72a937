/*
 * Other libraries' formulas, written once for float and double.
 *
 * Values stay doubles, and rounded() follows each step that the library takes in its own type. For
 * + - * / and sqrt of floats, that gives just what float arithmetic would, since a double has over
 * twice the digits. For log, sin and cos it nearly always gives the correctly rounded float.
 */
#ifndef RNGD_COMPAT_PRECISION_H
#define RNGD_COMPAT_PRECISION_H

#include "methods/block_io.h"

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

#endif
