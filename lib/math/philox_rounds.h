/*
 * Philox4x32-10, by Salmon, Moraes, Dror and Shaw (2011), on one counter in each lane.
 *
 * Each 32-bit word has a 64-bit lane to itself, and its upper half is left as junk. The multiply
 * reads only the lower half, so a round is two multiplies, two shifts and four XORs, with no
 * shuffle or mask.
 */
#ifndef RNGD_MATH_PHILOX_ROUNDS_H
#define RNGD_MATH_PHILOX_ROUNDS_H

#include "simd/simd.h"

enum {
    PHILOX_ROUNDS = 10
};

struct philox_keys {
    vu64 k0[PHILOX_ROUNDS], k1[PHILOX_ROUNDS];
};

struct philox_counter {
    vu64 c0, c1, c2, c3;
};

SIMD_INLINE void philox_expand_key(struct philox_keys *keys, uint64_t key)
{
    vu64 k0 = u64_splat(key), k1 = u64_splat(key >> 32);

    UNROLLED
    for (size_t round = 0; round < PHILOX_ROUNDS; round++) {
        keys->k0[round] = k0;
        keys->k1[round] = k1;
        k0 += 0x9E3779B9;
        k1 += 0xBB67AE85;
    }
}

SIMD_INLINE struct philox_counter philox_round(struct philox_counter x,
                                               const struct philox_keys *keys, size_t round)
{
    vu64 p = u64_mul32(x.c0, u64_splat(0xD2511F53));
    vu64 q = u64_mul32(x.c2, u64_splat(0xCD9E8D57));
    return (struct philox_counter){
        q >> 32 ^ (x.c1 ^ keys->k0[round]),
        q,
        p >> 32 ^ (x.c3 ^ keys->k1[round]),
        p,
    };
}

/* Turns `count` vectors of counters into output, side by side to hide the multiply's latency. */
SIMD_INLINE void philox_encrypt(struct philox_counter *x, size_t count,
                                const struct philox_keys *keys)
{
    UNROLLED
    for (size_t round = 0; round < PHILOX_ROUNDS; round++) {
        UNROLLED
        for (size_t i = 0; i < count; i++)
            x[i] = philox_round(x[i], keys, round);
    }
}

#endif
