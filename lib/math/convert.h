/* Between random bits, integers and reals. AVX2 converts no 64-bit integers, hence the tricks. */
#ifndef RNGD_MATH_CONVERT_H
#define RNGD_MATH_CONVERT_H

#include "simd/simd.h"

/* As many floats as a vf64 has doubles. */
typedef float vf32_short __attribute__((vector_size(4 * LANES64)));

/* base + x ulp(base), for a power of two and x < 2^52. */
SIMD_INLINE vf64 ulps_above(double base, vu64 x)
{
    return (vf64)(x | (vu64)f64_splat(base));
}

/* x, rounded to nearest. */
SIMD_INLINE vf64 f64_from_u64(vu64 x)
{
    return (ulps_above(0x1p84, x >> 32) - (0x1p84 + 0x1p52)) + ulps_above(0x1p52, x & UINT32_MAX);
}

/* A whole number from 0 to 2^52. */
SIMD_INLINE vi64 i64_from_natural(vf64 x)
{
    return (vi64)((vu64)(x + 0x1p52) - (vu64)f64_splat(0x1p52));
}

/* A whole number below 2^51 in size. */
SIMD_INLINE vi64 i64_from_small(vf64 x)
{
    return (vi64)((vu64)(x + 0x1.8p52) - (vu64)f64_splat(0x1.8p52));
}

/* u = (b >> 11) 2^-53, in [0, 1). Both steps are exact. */
SIMD_INLINE vf64 half_open_f64(vu64 b)
{
    return (ulps_above(0x1p20, b >> 32) - (0x1p20 + 0x1p-12)) + ulps_above(0x1p-12, b & 0xFFFFF800);
}

/* u = (w >> 8) 2^-24, in [0, 1). */
SIMD_INLINE vf32 half_open_f32(vu32 w)
{
    return __builtin_convertvector((vi32)(w >> 8), vf32) * 0x1p-24F;
}

/* Half the step between the open uniforms of 64 bits, and of one 32-bit word. */
#define HALF_STEP 0x1p-53
#define HALF_STEP_OF_WORD 0x1p-33

/* v = (b >> 12) 2^-52 + half_step, in (0, 1). Both v and 1 - v are exact. */
SIMD_INLINE vf64 open_f64(vu64 b, double half_step)
{
    return ulps_above(1, b >> 12) - (1 - half_step);
}

/* v = (w + 1/2) 2^-32 for LANES64 words, as doubles. */
SIMD_INLINE vf64 open_f64_from_words(const uint32_t *w)
{
    vu64 b = {0};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES64; lane++)
        b[lane] = w[lane];
    return open_f64(b << 32, HALF_STEP_OF_WORD);
}

/* Stores LANES64 floats, rounded to nearest. */
SIMD_INLINE void f64_store_as_floats(float *to, vf64 x)
{
    vf32_short floats = __builtin_convertvector(x, vf32_short);
    __builtin_memcpy(to, &floats, sizeof floats);
}

/* Loads LANES64 floats. */
SIMD_INLINE vf64 f64_load_floats(const float *from)
{
    vf32_short floats;
    __builtin_memcpy(&floats, from, sizeof floats);
    return __builtin_convertvector(floats, vf64);
}

/* Loads LANES32 doubles, rounded to nearest. */
SIMD_INLINE vf32 f32_load_doubles(const double *from)
{
    double __attribute__((vector_size(8 * LANES32))) doubles;
    __builtin_memcpy(&doubles, from, sizeof doubles);
    return __builtin_convertvector(doubles, vf32);
}

#endif
