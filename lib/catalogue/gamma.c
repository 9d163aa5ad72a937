/* The gamma distribution. */
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/gamma_recipe.h"

DEFINE_REAL_KERNEL(kernel, gamma_recipe)

static const struct method marsaglia_tsang = {
    .name = "marsaglia-tsang",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .kernel = kernel,
    .schedule = &PER_BACKEND(gamma_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_gamma) = {
    .name = "gamma",
    .summary = "Positive, right-skewed values with mean alpha * scale",
    .aliases = {"rgamma", "gammavariate"},
    .log_density = "(alpha - 1) * log(x) - x / scale",
    .dtypes = FLOAT_DTYPES,
    .params[GAMMA_ALPHA] =
        {
            .name = "alpha",
            .summary = "The shape: larger values are more symmetric",
            .domain = GAMMA_ALPHA_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "2.5",
            .aliases = {"shape", "k", "a", "concentration"},
        },
    .params[GAMMA_SCALE] =
        {
            .name = "scale",
            .summary = "Multiplies every value; it is 1 over the rate",
            .domain = GAMMA_SCALE_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"theta", "rate", "beta"},
        },
    .methods = METHODS(&marsaglia_tsang),
};
