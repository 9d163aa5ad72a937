/*
 * Word n of ars5 is word n % 4 of the block for counter (subsequence, n / 4). This file is compiled
 * once for each AES unit.
 */
#include <string.h>

#include "engines/aes_unit.h"
#include "engines/ars5_rounds.h"

enum {
    VECTOR_WORDS = 4 * AES_BLOCKS
};

static aes_blocks counters_from(uint64_t subsequence, uint64_t block)
{
    aes_blocks places = {0};

#pragma GCC unroll 4
    for (size_t i = 0; i < AES_BLOCKS; i++)
        places[2 * i] = i;
    return aes_splat(block, subsequence) + places;
}

static void ars5_words(const struct gen_state *state, uint32_t *words, size_t count)
{
    const aes_blocks step = aes_splat(AES_BLOCKS, 0);
    const size_t skipped = state->position % 4;
    aes_blocks counters = counters_from(state->subsequence, state->position / 4);
    struct ars5_keys keys;

    ars5_expand_key(&keys, state->seed);
    if (skipped > 0) {
        aes_blocks edge = ars5_encrypt(counters, &keys);
        size_t taken = count < VECTOR_WORDS - skipped ? count : VECTOR_WORDS - skipped;

        memcpy(words, (const char *)&edge + skipped * sizeof *words, taken * sizeof *words);
        counters += step;
        words += taken;
        count -= taken;
    }
#pragma GCC unroll 2
    for (; count >= VECTOR_WORDS; count -= VECTOR_WORDS, words += VECTOR_WORDS) {
        aes_blocks whole = ars5_encrypt(counters, &keys);
        memcpy(words, &whole, sizeof whole);
        counters += step;
    }
    if (count > 0) {
        aes_blocks edge = ars5_encrypt(counters, &keys);
        memcpy(words, &edge, count * sizeof *words);
    }
}

static void ars5_counters(uint64_t seed, const uint64_t *subsequences, const uint64_t *blocks,
                          uint32_t *words, size_t count)
{
    struct ars5_keys keys;

    ars5_expand_key(&keys, seed);
    for (size_t first = 0; first < count; first += AES_BLOCKS) {
        aes_blocks x = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < AES_BLOCKS; i++) {
            x[2 * i] = blocks[first + i];
            x[2 * i + 1] = subsequences[first + i];
        }
        x = ars5_encrypt(x, &keys);
        memcpy(words + 4 * first, &x, sizeof x);
    }
}

const struct aes_unit PER_AES_UNIT(aes_unit) = {
    .vector_bytes = sizeof(aes_blocks),
    .ars5_words = ars5_words,
    .ars5_counters = ars5_counters,
};
