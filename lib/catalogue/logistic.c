/* The logistic distribution. */
#include "catalogue/location_fields.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/logistic_recipe.h"

DEFINE_REAL_KERNEL(kernel, logistic_recipe)

static const struct method inverse = {
    .name = "inverse",
    .kernel = kernel,
    .schedule = &PER_BACKEND(logistic_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_logistic) = {
    .name = "logistic",
    .summary = "A bell whose CDF is the logistic function: the log odds of a uniform value",
    .aliases = {"rlogis"},
    .log_density =
        "0 - " SIZE_OF(STANDARDISED) " - 2 * log(1 + " EXP_OF_MINUS(SIZE_OF(STANDARDISED)) ")",
    .dtypes = FLOAT_DTYPES,
    .params[LOCATION] = {LOC_FIELDS, .summary = "The centre"},
    .params[SCALE] = {SCALE_FIELDS, .summary = "The standard deviation, times sqrt(3) / pi",
                      .aliases = {"s", "sigma"}},
    .methods = METHODS(&inverse),
};
