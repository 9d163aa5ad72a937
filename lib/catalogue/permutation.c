/* Shuffles, and samples without replacement. */
#include "methods/shuffle.h"

static bool is_wide(const rngd_sampler *sampler, const rngd_gen *gen)
{
    (void)gen;
    return sampler->arguments[PERMUTATION_N].value.integer - 1 > NARROW_INTEGER_MAX;
}

const struct rngd_distribution PER_BACKEND(distribution_permutation) = {
    .name = "permutation",
    .summary = "A shuffle of 0 to n - 1; with a count, a sample without replacement",
    .aliases = {"shuffle", "randperm", "sample"},
    .log_density = "0",
    .flags = RNGD_DISTRIBUTION_ONE_AXIS,
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[PERMUTATION_N] =
        {
            .name = "n",
            .summary = "How many numbers are shuffled. count is n unless given, and at most 10^7",
            .domain = NONNEGATIVE_INTEGERS,
            .flags = RNGD_PARAM_REQUIRED,
            .example = "1000000",
            .aliases = {"x", "population", "items"},
        },
    .methods = METHODS(&PER_BACKEND(fisher_yates)),
    .is_wide = is_wide,
    .default_count = size_of_deck,
};
