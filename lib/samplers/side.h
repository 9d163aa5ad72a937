/*
 * Side words, for a value that needs more bits than its own.
 *
 * Attempt t = 0, 1, ... of a value gets the Philox block whose counter is its b and its position,
 * under the key seed + (t + 1) SIDE_KEY_STEP. No engine words are used up, so the value stays a
 * pure function of its state; and since b is in the counter, other engines and subsequences get
 * other side words.
 */
#ifndef RNGD_SAMPLERS_SIDE_H
#define RNGD_SAMPLERS_SIDE_H

#include "core/distribution.h"
#include "laws/philox_rounds.h"
#include "simd/worklist.h"

/* The fraction of sqrt(2), made odd. It is unrelated to the steps of Philox's own round keys. */
#define SIDE_KEY_STEP UINT64_C(0x6A09E667F3BCC909)

/* Rejection gives up after this many, and returns the law's centre: a chance below 2^-200. */
enum {
    ATTEMPTS_MAX = 128
};

/* Writes 2 * 64 side bits for each value that a closed list names; for all, if it is NULL. */
SIMD_INLINE void side_words(uint64_t *first, uint64_t *second, const struct block *block,
                            const uint16_t *list, size_t length, uint64_t attempt)
{
    struct philox_keys keys;

    /* Gathering the counters in a loop of its own keeps the multipliers from waiting. */
    for (size_t i = 0; list && i < length; i += 2 * LANES64)
        EACH_LANE (lane, 2 * LANES64)
            first[i + lane] = block->b[list[i + lane]];

    philox_expand_key(&keys, block->seed + (attempt + 1) * SIDE_KEY_STEP);
    for (size_t i = 0; i < length; i += 2 * LANES64) {
        struct philox_counter x[2];
        EACH_LANE (half, 2) {
            size_t at = i + half * LANES64;
            vu64 b = u64_load((list ? first : block->b) + at);
            vu64 index = list ? worklist_entries(list + at) : u64_lane_numbers() + at;
            vu64 position = block->position + u64_mul32(index, u64_splat(block->stride));
            x[half] = (struct philox_counter){b, b >> 32, position, position >> 32};
        }
        philox_encrypt(x, 2, &keys);
        EACH_LANE (half, 2) {
            u64_store(first + i + half * LANES64, u64_join32(x[half].c0, x[half].c1));
            u64_store(second + i + half * LANES64, u64_join32(x[half].c2, x[half].c3));
        }
    }
}

#endif
