/*
 * The vector types that kernels are written on.
 *
 * A kernel file is compiled once for each back end, and wraps every name that it exports in
 * PER_BACKEND(). It uses C's operators on these types, and the functions here. All of them are
 * exactly specified, so every back end gives the same bits provided that no lane's result depends
 * on its neighbours. A cast between types of one lane width keeps the bits.
 *
 * On a CPU the types are the compiler's vectors (vectors.h). On a GPU they are a class that holds
 * one lane (cuda.h). math/, the distributions' headers and what special/function_list.h includes
 * must compile on both.
 */
#ifndef RNGD_SIMD_SIMD_H
#define RNGD_SIMD_SIMD_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__
#error "librngd needs IEEE arithmetic: take -ffast-math, -Ofast and their parts out of the flags"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "librngd needs each operation rounded to its type: on 32-bit x86, add -msse2 -mfpmath=sse"
#endif
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "librngd runs on little-endian machines only"
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared
#define UNROLLED_FOR(i, count) \
    UNROLLED                   \
    for (unsigned i = 0; i < (count); i++)
#define EACH_LANE(lane, lanes) UNROLLED_FOR (lane, lanes)
// NOLINTEND(bugprone-macro-parentheses)

#if defined(__CUDACC__)
#include "simd/cuda.h"
#else
#include "simd/vectors.h"
#endif

SIMD_INLINE vf64 f64_abs(vf64 x)
{
    return (vf64)((vi64)x & INT64_MAX);
}

SIMD_INLINE vf32 f32_abs(vf32 x)
{
    return (vf32)((vi32)x & INT32_MAX);
}

/* x, negated where sign is negative or -0. */
SIMD_INLINE vf64 f64_flip_sign(vf64 x, vf64 sign)
{
    return (vf64)((vi64)x ^ ((vi64)sign & INT64_MIN));
}

SIMD_INLINE vf32 f32_flip_sign(vf32 x, vf32 sign)
{
    return (vf32)((vi32)x ^ ((vi32)sign & INT32_MIN));
}

#ifndef SIMD_ORDERS
/* These give b if either is NaN, or both are zeros. Some native instructions differ there. */
SIMD_INLINE vf64 f64_min(vf64 a, vf64 b)
{
    return f64_select((vi64)(a < b), a, b);
}

SIMD_INLINE vf64 f64_max(vf64 a, vf64 b)
{
    return f64_select((vi64)(a > b), a, b);
}

SIMD_INLINE vf32 f32_min(vf32 a, vf32 b)
{
    return f32_select((vi32)(a < b), a, b);
}

SIMD_INLINE vf32 f32_max(vf32 a, vf32 b)
{
    return f32_select((vi32)(a > b), a, b);
}
#endif

#ifndef SIMD_READS_SIGNS
/* Bit i is set where lane i is negative or -0. This saves a comparison on x86. */
SIMD_INLINE unsigned f64_sign_bits(vf64 x)
{
    return mask64_bits((vi64)x >> 63);
}
#endif

SIMD_INLINE bool mask64_any(vi64 mask)
{
    return mask64_bits(mask) != 0;
}

SIMD_INLINE bool mask64_all(vi64 mask)
{
    return mask64_bits(mask) == (1U << LANES64) - 1;
}

SIMD_INLINE bool mask32_any(vi32 mask)
{
    return mask32_bits(mask) != 0;
}

/* table[index], lane by lane. */
SIMD_INLINE vf64 f64_look_up(const double *table, vi64 index)
{
    vf64 x = {0};
    EACH_LANE (lane, LANES64)
        x[lane] = table[index[lane]];
    return x;
}

/* 0, 1, ... */
SIMD_INLINE vu64 u64_lane_numbers(void)
{
    vu64 x = {0};
    EACH_LANE (lane, LANES64)
        x[lane] = lane;
    return x;
}

#endif
