/* The Pareto distribution. */
#include "catalogue/location_fields.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/pareto_recipe.h"

DEFINE_REAL_KERNEL(kernel, pareto_recipe)

static const struct method inverse = {
    .name = "inverse",
    .kernel = kernel,
    .schedule = &PER_BACKEND(pareto_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_pareto) = {
    .name = "pareto",
    .summary = "The classical power law, from scale upwards",
    .aliases = {"paretovariate", "rpareto", "power-law"},
    .log_density = "0 - (alpha + 1) * log(x)",
    .dtypes = FLOAT_DTYPES,
    .params[PARETO_ALPHA] =
        {
            .name = "alpha",
            .summary = "The shape: the chance of passing x is (scale / x)^alpha",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "3",
            .aliases = {"shape", "a", "b", "k"},
        },
    .params[PARETO_SCALE] = {SCALE_FIELDS, .summary = "The least value",
                             .aliases = {"xm", "xmin", "min", "m"}},
    .methods = METHODS(&inverse),
};
