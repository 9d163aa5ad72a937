/*
 * A seed of any size, kept in 128 bits. NumPy keeps only a pool of four words, and each step from a
 * seed of four words to its pool can be undone. So every longer seed has a twin of four.
 */
#include "compat/numpy/numpy.h"
#include "engines/seed_sequence.h"

/* Of an odd number, modulo 2^32. It is right in 3 bits at first, and each step doubles that. */
static uint32_t inverse_of(uint32_t odd)
{
    uint32_t inverse = odd;

    for (int i = 0; i < 4; i++)
        inverse *= 2 - odd * inverse;
    return inverse;
}

/* Turns a pool into the seed that gives it. */
static void undo_pool(uint32_t pool[POOL_WORDS])
{
    uint32_t keys[POOL_WORDS * POOL_WORDS + 1] = {POOL_FIRST_KEY};
    size_t step = 0;

    for (; step + 1 < sizeof keys / sizeof *keys; step++)
        keys[step + 1] = keys[step] * POOL_KEY_FACTOR;
    for (size_t from = POOL_WORDS; from-- > 0;) {
        for (size_t to = POOL_WORDS; to-- > 0;) {
            if (to == from)
                continue;

            uint32_t key = keys[--step];
            const uint32_t other = POOL_OTHER_FACTOR * pool_hash(pool[from], &key, POOL_KEY_FACTOR);
            pool[to] = ((pool[to] ^ pool[to] >> 16) + other) * inverse_of(POOL_OWN_FACTOR);
        }
    }
    for (size_t i = 0; i < POOL_WORDS; i++)
        pool[i] = (pool[i] ^ pool[i] >> 16) * inverse_of(keys[i + 1]) ^ keys[i];
}

bool numpy_keep_seed(struct like_seed *kept, const struct typed_seed *typed)
{
    pool_fill(kept->words, typed->words, typed->length);
    undo_pool(kept->words);
    return !typed->is_negative;
}
