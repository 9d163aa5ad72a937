/* The Bernoulli distribution. */
#include "laws/bernoulli_law.h"
#include "methods/law_kernel.h"

enum {
    P
};

SIMD_INLINE vi64 value_of(const struct inputs *in)
{
    return bernoulli_value(real_input(in, P), in->bits);
}

DEFINE_INTEGER_KERNEL(kernel, value_of)

static const struct method threshold = {.name = "threshold", .kernel = kernel};

const struct rngd_distribution PER_BACKEND(distribution_bernoulli) = {
    .name = "bernoulli",
    .summary = "A coin flip: 1 with probability p, and otherwise 0",
    .aliases = {"coin", "flip", "boolean", "bool"},
    .log_density = "log(x * p + (1 - x) * (1 - p))",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[P] =
        {
            .name = "p",
            .summary = "The probability of a 1",
            .domain = PROBABILITIES,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "0.3",
            .aliases = {"prob", "probs", "probability"},
        },
    .methods = METHODS(&threshold),
};
