/*
 * The permutation's ways of dealing. Those of Fisher and Yates's method have no function for one
 * value, since each depends on those before it in its row.
 */
#ifndef RNGD_DISTRIBUTIONS_PERMUTATION_H
#define RNGD_DISTRIBUTIONS_PERMUTATION_H

#include "core/block.h"
#include "simd/simd.h"

enum {
    PERMUTATION_N,
    PERMUTATION_WEIGHTS,
    PERMUTATION_LOGITS
};

struct dealer {
    size_t (*workspace_size)(const rngd_sampler *sampler, uint64_t row_length);
    void (*begin)(void *workspace, const rngd_sampler *sampler, uint64_t row_length);
    block_kernel *deal;
};

extern const struct dealer PER_BACKEND(even_dealer), PER_BACKEND(weighted_dealer);

/* The hooks of the method "keyed". */
bool PER_BACKEND(keyed_advance)(const rngd_sampler *sampler, const rngd_engine *engine,
                                struct gen_state *state, uint64_t count);
size_t PER_BACKEND(keyed_workspace_size)(const rngd_sampler *sampler, uint64_t count);
rngd_status PER_BACKEND(keyed_generate)(rngd_draw *draw, void *out, size_t count);

/* The most that a row can have: n, or the fewest weights above 0 in any list. */
static inline uint64_t size_of_deck(const rngd_sampler *sampler)
{
    return sampler->arguments[PERMUTATION_N].value.natural;
}

#endif
