/* The exponential distribution. */
#include "methods/law_kernel.h"
#include "recipes/exponential_recipe.h"

DEFINE_REAL_KERNEL(kernel, exponential_recipe)

static const struct method inverse = {.name = "inverse", .kernel = kernel};

const struct rngd_distribution PER_BACKEND(distribution_exponential) = {
    .name = "exponential",
    .summary = "The wait for an event that comes at a steady rate, with mean scale",
    .aliases = {"rexp", "expovariate"},
    .log_density = "0 - x / scale",
    .dtypes = FLOAT_DTYPES,
    .params[EXPONENTIAL_SCALE] =
        {
            .name = "scale",
            .summary = "The mean, which is 1 over the rate",
            .domain = EXPONENTIAL_SCALE_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"mean", "beta", "theta", "mu", "rate", "lambda"},
        },
    .methods = METHODS(&inverse),
};
