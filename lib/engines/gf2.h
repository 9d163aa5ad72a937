/* Polynomials over GF(2), for jumps. Bit i of an array of limbs is the coefficient of t^i. */
#ifndef RNGD_ENGINES_GF2_H
#define RNGD_ENGINES_GF2_H

#include "simd/simd.h"

/*
 * Sums go a chunk at a time, which is a vector up to this size. Residues are whole chunks, so wider
 * ones would only lengthen XORWOW's, and change the modulus that xorwow.c spells out.
 */
#define GF2_CHUNK_LIMBS_MAX 4

/* The limbs of a residue, for a recurrence of that degree: above it, and whole chunks. */
#define GF2_LIMBS(degree) \
    (GF2_CHUNK_LIMBS_MAX * ((size_t)(degree) / (64 * GF2_CHUNK_LIMBS_MAX) + 1))

/* The limbs of scratch memory that the functions here need, for residues of that many limbs. */
#define GF2_SCRATCH(limbs) (34 * (limbs))

static inline bool gf2_bit(const uint64_t *x, size_t i)
{
    return x[i / 64] >> i % 64 & 1;
}

/*
 * A modulus stands for F t^s, the multiple of a characteristic polynomial F that has degree
 * 64 * limbs; its top term is left out. So reduction works on whole bytes, and with s >= 1 a jump
 * also gets right the bits of a Twister's oldest word that the recurrence drops.
 *
 * This finds the modulus of an irreducible recurrence from 128 * limbs successive terms, not all
 * zero. They are given latest first, and followed by GF2_TERMS_PADDING limbs of any value.
 */
#define GF2_TERMS_PADDING (2 * GF2_CHUNK_LIMBS_MAX)
void PER_BACKEND(gf2_find_modulus)(uint64_t *modulus, const uint64_t *terms, size_t limbs,
                                   uint64_t *scratch);

/* t^(exponent * 2^doublings), reduced by the modulus. */
void PER_BACKEND(gf2_power)(uint64_t *power, uint64_t exponent, unsigned doublings,
                            const uint64_t *modulus, size_t limbs, uint64_t *scratch);

/* Even the one-lane back end gains from 16 bytes at a time, and XOR has no rounding to differ. */
enum {
    GF2_CHUNK_LIMBS = LANES64 > 2 ? GF2_CHUNK_LIMBS_MAX : 2
};
typedef uint64_t gf2_chunk __attribute__((vector_size(8 * GF2_CHUNK_LIMBS), aligned(1), may_alias));

_Static_assert(sizeof(gf2_chunk) <= VECTOR_BYTES_MAX, "a Twister's slack must hold a chunk");

/* sum ^= term, over `size` bytes rounded up to whole chunks. */
SIMD_INLINE void gf2_add(void *restrict sum, const void *restrict term, size_t size)
{
#pragma GCC unroll 4
    for (size_t i = 0; i * sizeof(gf2_chunk) < size; i++)
        ((gf2_chunk *)sum)[i] ^= ((const gf2_chunk *)term)[i];
}

#endif
