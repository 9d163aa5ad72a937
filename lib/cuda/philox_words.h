/* The default engine's words, for one thread. */
#ifndef RNGD_CUDA_PHILOX_WORDS_H
#define RNGD_CUDA_PHILOX_WORDS_H

#include "distributions/shared/bits.h"
#include "distributions/shared/side.h"

/* Two words in each, the earlier in the low half. */
struct four_words {
    uint64_t first, second;
};

SIMD_INLINE four_words philox_block(uint64_t seed, uint64_t subsequence, uint64_t block)
{
    philox_counter counter = side_counter(block, subsequence);
    philox_keys keys;

    philox_expand_key(&keys, seed);
    philox_encrypt(&counter, 1, &keys);

    const side_bits words = side_bits_of(counter);
    return {words.first[0], words.second[0]};
}

/* The words from `position` on. Only the first `wanted` are sure to be right. */
SIMD_INLINE four_words philox_words(uint64_t seed, uint64_t subsequence, uint64_t position,
                                    unsigned wanted)
{
    const unsigned skipped = position % 4;
    four_words low = philox_block(seed, subsequence, position / 4), high = {};

    if (skipped == 0)
        return low;
    if (skipped + wanted > 4)
        high = philox_block(seed, subsequence, position / 4 + 1);
    if (skipped & 2) {
        low = {low.second, high.first};
        high.first = high.second;
    }
    if (skipped & 1)
        low = {low.first >> 32 | low.second << 32, low.second >> 32 | high.first << 32};
    return low;
}

/* The bits of value k of those words. */
SIMD_INLINE bits bits_among(four_words words, unsigned k, unsigned words_each)
{
    const uint64_t pair = k * words_each < 2 ? words.first : words.second;

    if (words_each == 2)
        return bits_of_64(pair);
    return {(k % 2 ? pair >> 32 : pair) << 32, true};
}

#endif
