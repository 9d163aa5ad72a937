#include "distributions/shared/schedules.h"

SIMD_INLINE void write_side_words(uint64_t *first, uint64_t *second, const uint64_t *b,
                                  struct numbering positions, const uint16_t *list, size_t length,
                                  uint64_t key)
{
    struct philox_keys keys;

    /* Gathering the counters in a loop of its own keeps the multipliers from waiting. */
    for (size_t i = 0; list && i < length; i += 2 * LANES64)
        UNROLLED_FOR (lane, 2 * LANES64)
            first[i + lane] = b[list[i + lane]];

    philox_expand_key(&keys, key);
    for (size_t i = 0; i < length; i += 2 * LANES64) {
        struct philox_counter x[2];
        UNROLLED_FOR (half, 2) {
            size_t at = i + half * LANES64;
            x[half] =
                side_counter(u64_load((list ? first : b) + at), numbers_at(positions, list, at));
        }
        philox_encrypt(x, 2, &keys);
        UNROLLED_FOR (half, 2) {
            struct side_bits bits = side_bits_of(x[half]);
            u64_store(first + i + half * LANES64, bits.first);
            u64_store(second + i + half * LANES64, bits.second);
        }
    }
}

/* Each usual case gets a loop of its own, with no test in it. */
void PER_BACKEND(side_words)(uint64_t *first, uint64_t *second, const struct block *block,
                             const uint16_t *list, size_t length, uint64_t key)
{
    const struct numbering evenly = {NULL, block->positions.first, block->positions.step};

    if (block->positions.listed)
        write_side_words(first, second, block->b, block->positions, list, length, key);
    else if (list)
        write_side_words(first, second, block->b, evenly, list, length, key);
    else
        write_side_words(first, second, block->b, evenly, NULL, length, key);
}
