/* The exponential distribution. */
#include "laws/exponential_law.h"
#include "methods/law_kernel.h"

enum {
    SCALE
};

SIMD_INLINE vf64 value_of(const struct inputs *in)
{
    return exponential_value(real_input(in, SCALE), in->bits);
}

DEFINE_REAL_KERNEL(kernel, value_of)

static const struct method inverse = {.name = "inverse", .kernel = kernel};

const struct rngd_distribution PER_BACKEND(distribution_exponential) = {
    .name = "exponential",
    .summary = "The wait for an event that comes at a steady rate, with mean scale",
    .aliases = {"rexp", "expovariate"},
    .log_density = "0 - x / scale",
    .dtypes = FLOAT_DTYPES,
    .params[SCALE] =
        {
            .name = "scale",
            .summary = "The mean, which is 1 over the rate",
            .domain = NONNEGATIVE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"mean", "beta", "theta", "mu", "rate", "lambda"},
        },
    .methods = METHODS(&inverse),
};
