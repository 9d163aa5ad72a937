/*
 * The vector types that kernels are written on.
 *
 * A kernel file is compiled once for each back end, and wraps every name that it exports in
 * PER_BACKEND(). It uses C's operators on these types, and the functions here. All of them are
 * exactly specified, so every back end gives the same bits provided that no lane's result depends
 * on its neighbours. A cast between types of one lane width keeps the bits.
 */
#ifndef RNGD_SIMD_SIMD_H
#define RNGD_SIMD_SIMD_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__
#error "librngd needs IEEE arithmetic: take -ffast-math, -Ofast and their parts out of CFLAGS"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "librngd needs each operation rounded to its type: on 32-bit x86, add -msse2 -mfpmath=sse"
#endif
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "librngd runs on little-endian machines only"
#endif

#define SIMD_INLINE static inline __attribute__((always_inline))

#define SIMD_DECLARE_TYPES                                           \
    typedef double vf64 __attribute__((vector_size(8 * LANES64)));   \
    typedef int64_t vi64 __attribute__((vector_size(8 * LANES64)));  \
    typedef uint64_t vu64 __attribute__((vector_size(8 * LANES64))); \
    typedef float vf32 __attribute__((vector_size(4 * LANES32)));    \
    typedef int32_t vi32 __attribute__((vector_size(4 * LANES32)));  \
    typedef uint32_t vu32 __attribute__((vector_size(4 * LANES32)))

#if defined(SIMD_AVX2)
#include "simd/avx2.h"
#elif defined(SIMD_NEON)
#include "simd/neon.h"
#else
#include "simd/scalar.h"
#endif

/* Defines NAME_splat, NAME_load and NAME_store. Addresses need no alignment. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define SIMD_DEFINE_MOVES(name, element)                      \
    SIMD_INLINE v##name name##_splat(element x)               \
    {                                                         \
        return x - (v##name){0}; /* adding would lose -0.0 */ \
    }                                                         \
    SIMD_INLINE v##name name##_load(const element *from)      \
    {                                                         \
        v##name x;                                            \
        __builtin_memcpy(&x, from, sizeof x);                 \
        return x;                                             \
    }                                                         \
    SIMD_INLINE void name##_store(element *to, v##name x)     \
    {                                                         \
        __builtin_memcpy(to, &x, sizeof x);                   \
    }
// NOLINTEND(bugprone-macro-parentheses)

SIMD_DEFINE_MOVES(f64, double)
SIMD_DEFINE_MOVES(i64, int64_t)
SIMD_DEFINE_MOVES(u64, uint64_t)
SIMD_DEFINE_MOVES(f32, float)
SIMD_DEFINE_MOVES(i32, int32_t)
SIMD_DEFINE_MOVES(u32, uint32_t)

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

/* Both give b if either is NaN. Native instructions differ there, and on signed zeros. */
SIMD_INLINE vf64 f64_min(vf64 a, vf64 b)
{
    return f64_select((vi64)(a < b), a, b);
}

SIMD_INLINE vf64 f64_max(vf64 a, vf64 b)
{
    return f64_select((vi64)(a > b), a, b);
}

SIMD_INLINE bool mask64_any(vi64 mask)
{
    return mask64_bits(mask) != 0;
}

SIMD_INLINE bool mask64_all(vi64 mask)
{
    return mask64_bits(mask) == (1U << LANES64) - 1;
}

#endif
