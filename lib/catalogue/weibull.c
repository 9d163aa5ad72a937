/* The Weibull distribution. */
#include "catalogue/location_fields.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/weibull_recipe.h"

DEFINE_REAL_KERNEL(kernel, weibull_recipe)

static const struct method inverse = {
    .name = "inverse",
    .kernel = kernel,
    .schedule = &PER_BACKEND(weibull_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_weibull) = {
    .name = "weibull",
    .summary = "A lifetime whose rate of failure goes as a power of its age",
    .aliases = {"rweibull", "weibull-min", "weibullvariate"},
    .log_density = "(alpha - 1) * log(x) - (x / scale)^alpha",
    .dtypes = FLOAT_DTYPES,
    .params[WEIBULL_ALPHA] =
        {
            .name = "alpha",
            .summary = "The shape: above 1, the rate of failure grows",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "1.5",
            .aliases = {"shape", "k", "a", "c", "concentration"},
        },
    .params[WEIBULL_SCALE] = {SCALE_FIELDS, .summary = "Multiplies every value",
                              .aliases = {"lambda", "b", "eta"}},
    .methods = METHODS(&inverse),
};
