/*
 * Whole numbers from 0 to a span: floor((span + 1) x), where the fraction x is b followed by 64
 * side bits. Nothing is rejected, and each number's probability is right to a relative 2^-64.
 */
#ifndef RNGD_SAMPLERS_BOUNDED_H
#define RNGD_SAMPLERS_BOUNDED_H

#include <stdalign.h>

#include "math/convert.h"
#include "math/wide_product.h"
#include "samplers/side.h"

/* The numbers from `least` to least + span, modulo 2^64. */
struct intervals {
    vu64 least, span;
};

/* Gives the intervals of a block's values i onwards. It must be a constant, so that it inlines. */
typedef struct intervals intervals_at(const struct block *block, size_t i);

SIMD_INLINE void fill_bounded(uint64_t *out, const struct block *block, intervals_at *intervals)
{
    alignas(64) uint64_t spans[BLOCK_VALUES], side[BLOCK_VALUES], unused[BLOCK_VALUES];
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    const struct block in = *block;
    size_t length = 0;

    /* The side bits add at most `span` to the low half, so they matter only if that carries. */
    for (size_t i = 0; i < in.count; i += LANES64) {
        struct intervals at = intervals(&in, i);
        struct wide_product product = times_span_plus_one(at.span, u64_load(in.b + i));
        u64_store(out + i, at.least + product.high);
        u64_store(spans + i, at.span);
        length =
            worklist_add(list, length, i, mask64_bits((vi64)(product.low > ~at.span)), LANES64);
    }

    /* A Sobol point is exactly its one word. */
    length = worklist_close(list, length, in.count);
    if (length == 0 || in.half_step == HALF_STEP_OF_WORD)
        return;

    side_words(side, unused, &in, list, length, 0);
    for (size_t i = 0; i < length; i += LANES64) {
        vu64 span = u64_gather(spans, list + i);
        vu64 low = times_span_plus_one(span, u64_gather(in.b, list + i)).low;
        vu64 carries = (vu64)(times_span_plus_one(span, u64_load(side + i)).high > ~low);
        u64_scatter(out, list + i, u64_gather(out, list + i) - carries);
    }
}

#endif
