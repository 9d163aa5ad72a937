/* The permutation's method. It has no law of one value, since each depends on those before it. */
#ifndef RNGD_METHODS_SHUFFLE_H
#define RNGD_METHODS_SHUFFLE_H

#include "methods/params.h"
#include "simd/simd.h"

extern const struct method PER_BACKEND(fisher_yates);

static inline uint64_t size_of_deck(const rngd_sampler *sampler)
{
    return (uint64_t)sampler->arguments[PERMUTATION_N].value.integer;
}

#endif
