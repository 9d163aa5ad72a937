/*
 * One value's bits, and the uniforms that are made of them.
 *
 * A distribution's header holds its mathematics alone: pure functions of one value's bits, its
 * parameters and its side words (side.h). They work on a vector of such values, but no lane sees
 * another. They know nothing of blocks or descriptors, so they may call each other and run on a
 * GPU.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_BITS_H
#define RNGD_DISTRIBUTIONS_SHARED_BITS_H

#include "math/convert.h"

/* Marks a function that defines a distribution's values, as against one of its steps. */
#define LAW SIMD_INLINE

struct bits {
    vu64 b;
    /* Only the upper half counts: it is a Sobol engine's word, or that of a narrow type. */
    bool is_word;
};

SIMD_INLINE struct bits bits_of_64(vu64 b)
{
    return (struct bits){b, false};
}

SIMD_INLINE vu32 word_of(struct bits bits)
{
    return u32_from_u64(bits.b >> 32);
}

/* u = (b >> 11) 2^-53, in [0, 1). */
SIMD_INLINE vf64 half_open_f64(vu64 b)
{
    return fraction_of_53_bits(b);
}

/* u = (w >> 8) 2^-24, in [0, 1). */
SIMD_INLINE vf32 half_open_f32(vu32 w)
{
    return f32_from_i32((vi32)(w >> 8)) * 0x1p-24F;
}

/* Half the step between the open uniforms of such bits. */
SIMD_INLINE double half_step_of(struct bits bits)
{
    return bits.is_word ? 0x1p-33 : 0x1p-53;
}

/* v = (b >> 12) 2^-52 and half a step, in (0, 1). Both v and 1 - v are exact. */
SIMD_INLINE vf64 open_uniform(struct bits bits)
{
    return ulps_above(1, bits.b >> 12) - (1 - half_step_of(bits));
}

SIMD_INLINE vf64 open_uniform_64(vu64 b)
{
    return open_uniform(bits_of_64(b));
}

/* v - 1/2, which is exact too. */
SIMD_INLINE vf64 centred_uniform(struct bits bits)
{
    return ulps_above(1, bits.b >> 12) - 1.5 + half_step_of(bits);
}

#endif
