/* The Poisson distribution. */
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/poisson_recipe.h"

DEFINE_INTEGER_KERNEL(kernel, poisson_recipe)

static const struct method btrd = {
    .name = "btrd",
    .flags = METHOD_REJECTS,
    .kernel = kernel,
    .schedule = &PER_BACKEND(poisson_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_poisson) = {
    .name = "poisson",
    .summary = "The number of independent events in a span where lambda are expected",
    .aliases = {"rpois"},
    .log_density = "x * log(lambda) - lgamma(x + 1)",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[POISSON_LAMBDA] =
        {
            .name = "lambda",
            .summary = "The mean, which is also the variance",
            .domain = POISSON_LAMBDA_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "4",
            .aliases = {"lam", "mu", "mean", "rate"},
        },
    .methods = METHODS(&btrd),
};
