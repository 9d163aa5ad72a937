/* The lognormal distribution. */
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/lognormal_recipe.h"

DEFINE_REAL_KERNEL(kernel, lognormal_recipe)

static const struct method inverse = {
    .name = "inverse",
    .kernel = kernel,
    .schedule = &PER_BACKEND(lognormal_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_lognormal) = {
    .name = "lognormal",
    .summary = "Positive values whose logarithm is normal, with mean mu and deviation sigma",
    .aliases = {"rlnorm", "lognormvariate"},
    .log_density = "0 - log(x) - ((log(x) - mu) / sigma)^2 / 2",
    .dtypes = FLOAT_DTYPES,
    .params[LOGNORMAL_MU] =
        {
            .name = "mu",
            .summary = "The mean of the logarithm, so the median is exp(mu)",
            .domain = LOGNORMAL_MU_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(0),
            .example = "0",
            .aliases = {"mean", "meanlog", "loc", "m", "scale"},
        },
    .params[LOGNORMAL_SIGMA] =
        {
            .name = "sigma",
            .summary = "The standard deviation of the logarithm",
            .domain = LOGNORMAL_SIGMA_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "0.5",
            .aliases = {"std", "sd", "sdlog", "stddev", "s"},
        },
    .methods = METHODS(&inverse),
};
