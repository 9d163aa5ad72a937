/* ARS-5, by Salmon, Moraes, Dror and Shaw (2011): five rounds of AES, with keys a step apart. */
#ifndef RNGD_ENGINES_ARS5_ROUNDS_H
#define RNGD_ENGINES_ARS5_ROUNDS_H

#include "engines/aes_round.h"

enum {
    ARS5_ROUNDS = 5
};

struct ars5_keys {
    aes_blocks before, of_round[ARS5_ROUNDS];
};

AES_INLINE void ars5_expand_key(struct ars5_keys *keys, uint64_t seed)
{
    aes_blocks key = aes_splat(seed, 0);

    keys->before = key;
#pragma GCC unroll 5
    for (unsigned round = 0; round < ARS5_ROUNDS; round++) {
        key += aes_splat(0x9E3779B97F4A7C15, 0xBB67AE8584CAA73B);
        keys->of_round[round] = key;
    }
}

/* Turns each counter into its four words. */
AES_INLINE aes_blocks ars5_encrypt(aes_blocks counters, const struct ars5_keys *keys)
{
    aes_blocks x = counters ^ keys->before;

#pragma GCC unroll 4
    for (unsigned round = 0; round < ARS5_ROUNDS - 1; round++)
        x = aes_round(x, keys->of_round[round]);
    return aes_last_round(x, keys->of_round[ARS5_ROUNDS - 1]);
}

#endif
