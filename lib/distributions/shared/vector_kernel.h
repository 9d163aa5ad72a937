/* Hands a block's vectors to a draw, one at a time. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_VECTOR_KERNEL_H
#define RNGD_DISTRIBUTIONS_SHARED_VECTOR_KERNEL_H

#include "core/vector_block.h"
#include "distributions/shared/vector_inputs.h"

struct vector_place {
    const struct block *block;
    size_t first; /* the vector's first scalar */
};

static inline struct side side_at_place(const void *context, size_t k)
{
    const struct vector_place *place = context;
    const struct block *block = place->block;

    return side_of(block->seed, u64_splat(block->b[place->first + k]),
                   u64_splat(number_at(block->positions, place->first + k)));
}

/* They borrow the place. */
SIMD_INLINE struct vector_inputs vector_inputs_at(const struct vector_place *place)
{
    const rngd_sampler *sampler = place->block->sampler;
    struct vector_inputs in = {
        .bits = {sampler->width, place->block->b_is_word, side_at_place, place},
        .lists = argument_elements(&sampler->arguments[0]),
        .table = sampler->table,
    };

    for (size_t i = 0; i < VECTOR_PARAMS_MAX && sampler->distribution->params[i].name; i++) {
        struct vector_param param;
        vector_param_init(&param, place->block, i);
        in.params[i] = vector_param_at(&param, place->first);
    }
    return in;
}

#endif
