/* The weights or logits of a sampler that chooses: one list, or one for each value or row. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_WEIGHT_LISTS_H
#define RNGD_DISTRIBUTIONS_SHARED_WEIGHT_LISTS_H

#include "core/block.h"
#include "simd/simd.h"

struct weight_lists {
    const double *numbers;
    size_t param, length, count;
    bool are_logits;
};

/* From the parameter `weights`, or else the logits that follow it. */
static inline struct weight_lists weight_lists_of(const rngd_sampler *sampler, size_t weights)
{
    size_t param = weights + !sampler->arguments[weights].given, length = sampler->list_length;
    const struct argument *argument = &sampler->arguments[param];

    return (struct weight_lists){argument_elements(argument), param, length,
                                 length ? argument->count / length : 0, param != weights};
}

/* What stands for a weight of 0. */
static inline double weightless(const struct weight_lists *lists)
{
    return lists->are_logits ? -INFINITY : 0;
}

/* Refuses lists that are too long, and any with nothing to choose. */
rngd_status PER_BACKEND(weight_lists_check)(const rngd_sampler *sampler, size_t weights,
                                            rngd_error **error);

#define WEIGHTS_FIELDS                                                                            \
    .name = "weights", .domain = NONNEGATIVE_REALS, .flags = RNGD_PARAM_ONE_OF | RNGD_PARAM_LIST, \
    .aliases = {"p", "probs", "prob", "probabilities", "pvals", "w"}

#define LOGITS_FIELDS                                                                       \
    .name = "logits", .summary = "In place of weights, their logarithms, up to a constant", \
    .domain = REALS(-INFINITY, DBL_MAX, "a finite number, or -Infinity for a weight of 0"), \
    .flags = RNGD_PARAM_ONE_OF | RNGD_PARAM_LIST,                                           \
    .aliases = {"log-weights", "log-probs", "logp", "scores"}

#endif
