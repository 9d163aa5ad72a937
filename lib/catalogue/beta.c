/* The beta distribution. */
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/beta_recipe.h"

DEFINE_REAL_KERNEL(kernel, beta_recipe)

static const struct method gamma_ratio = {
    .name = "gamma-ratio",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .kernel = kernel,
    .schedule = &PER_BACKEND(beta_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_beta) = {
    .name = "beta",
    .summary = "Values from 0 to 1, with mean alpha / (alpha + beta)",
    .aliases = {"rbeta", "betavariate"},
    .log_density = "(alpha - 1) * log(x) + (beta - 1) * log(1 - x)",
    .dtypes = FLOAT_DTYPES,
    .params[BETA_ALPHA] =
        {
            .name = "alpha",
            .summary = "The first shape, which pulls values towards 1",
            .domain = BETA_ALPHA_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "2",
            .aliases = {"a", "shape1", "concentration1"},
        },
    .params[BETA_BETA] =
        {
            .name = "beta",
            .summary = "The second shape, which pulls values towards 0",
            .domain = BETA_BETA_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "5",
            .aliases = {"b", "shape2", "concentration0"},
        },
    .methods = METHODS(&gamma_ratio),
};
