/*
 * Blocks for a distribution of vectors. Each scalar counts as a value, with a b, a position and an
 * index of its own. But the block holds whole vectors, however long, and so lives on the heap.
 *
 * It has no columns. Its kernel writes doubles or int64_t whatever the type, and may write up to
 * BLOCK_PADDING more than the block's count, there and in each of its scratch arrays.
 */
#ifndef RNGD_CORE_VECTOR_BLOCK_H
#define RNGD_CORE_VECTOR_BLOCK_H

#include "core/block.h"

enum {
    VECTOR_WIDTH_MAX = 1 << 24,
    /* Vectors up to this width go so many at a time, which then share each pass over a table. */
    SHARING_WIDTH_MAX = 8192,
    SHARING_VECTORS = 16,
};

/* What generate_vectors() allocates for that many scalars. */
size_t vector_block_bytes(const rngd_sampler *sampler, uint64_t count);

/* As generate_blocks(). */
rngd_status generate_vectors(rngd_draw *draw, void *out, size_t count);

/* The scalars from `first`, a multiple of BLOCK_VALUES, as a block of the usual size. */
struct block vector_block_part(const struct block *block, size_t first);

/* Writes each scalar's element of the lists in the first parameter. */
void vector_block_spread_lists(double *out, const struct block *block);

/* A parameter of a block's vectors: its element, or the number of its list or matrix. */
struct vector_param {
    bool varies;
    union scalar fixed;
    struct numbering indices;
    struct cursor cursor;
};

void vector_param_init(struct vector_param *param, const struct block *block, size_t index);

union scalar vector_param_look_up(const struct vector_param *param, size_t scalar);

/* For the vector that holds that scalar of the block. */
static inline union scalar vector_param_at(const struct vector_param *param, size_t scalar)
{
    return param->varies ? vector_param_look_up(param, scalar) : param->fixed;
}

#endif
