/* NumPy's SeedSequence, after O'Neill's design: it hashes a seed's words into a pool of four. */
#ifndef RNGD_ENGINES_SEED_SEQUENCE_H
#define RNGD_ENGINES_SEED_SEQUENCE_H

#include <stddef.h>
#include <stdint.h>

enum {
    POOL_WORDS = 4
};

#define POOL_FIRST_KEY 0x43B0D7E5U
#define POOL_KEY_FACTOR 0x931E8875U
#define POOL_OWN_FACTOR 0xCA01F9DDU
#define POOL_OTHER_FACTOR 0x4973F715U

static inline uint32_t pool_hash(uint32_t value, uint32_t *key, uint32_t key_factor)
{
    value ^= *key;
    *key *= key_factor;
    value *= *key;
    return value ^ value >> 16;
}

static inline void pool_stir(uint32_t *word, uint32_t other, uint32_t *key)
{
    uint32_t mixed =
        POOL_OWN_FACTOR * *word - POOL_OTHER_FACTOR * pool_hash(other, key, POOL_KEY_FACTOR);
    *word = mixed ^ mixed >> 16;
}

static inline void pool_fill(uint32_t pool[POOL_WORDS], const uint32_t *seed, size_t length)
{
    uint32_t key = POOL_FIRST_KEY;

    for (size_t i = 0; i < POOL_WORDS; i++)
        pool[i] = pool_hash(i < length ? seed[i] : 0, &key, POOL_KEY_FACTOR);
    for (size_t from = 0; from < POOL_WORDS || from < length; from++) {
        for (size_t to = 0; to < POOL_WORDS; to++) {
            if (to != from)
                pool_stir(&pool[to], from < POOL_WORDS ? pool[from] : seed[from], &key);
        }
    }
}

/* The first four 64-bit numbers that a seed gives. */
static inline void spread_seed(uint64_t numbers[4], const uint32_t *seed, size_t length)
{
    const uint32_t key_factor = 0x58F38DED;
    uint32_t pool[POOL_WORDS], key = 0x8B51F9DD;

    pool_fill(pool, seed, length);
    for (size_t i = 0; i < 4; i++) {
        numbers[i] = pool_hash(pool[2 * i % POOL_WORDS], &key, key_factor);
        numbers[i] |= (uint64_t)pool_hash(pool[(2 * i + 1) % POOL_WORDS], &key, key_factor) << 32;
    }
}

#endif
