/* One side block for many of a block's values at once. */
#ifndef RNGD_METHODS_SIDE_WORDS_H
#define RNGD_METHODS_SIDE_WORDS_H

#include "laws/side.h"
#include "methods/block_io.h"

/* For dealing out as a law does. Its counters are left to side_words(). */
SIMD_INLINE struct side side_of_block(const struct block *block)
{
    return side_of(block->seed, u64_splat(0), u64_splat(0));
}

/* Writes the side block with that side_key() for each value of a closed list; for all, if NULL. */
void PER_BACKEND(side_words)(uint64_t *first, uint64_t *second, const struct block *block,
                             const uint16_t *list, size_t length, uint64_t key);

#endif
