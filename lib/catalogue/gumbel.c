/* The Gumbel distribution. */
#include "catalogue/location_fields.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/gumbel_recipe.h"

DEFINE_REAL_KERNEL(kernel, gumbel_recipe)

static const struct method inverse = {
    .name = "inverse",
    .kernel = kernel,
    .schedule = &PER_BACKEND(gumbel_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_gumbel) = {
    .name = "gumbel",
    .summary = "The law of maxima, with its long tail on the right",
    .aliases = {"gumbel-r", "extreme-value", "rgumbel"},
    .log_density = "0 - " STANDARDISED " - " EXP_OF_MINUS(STANDARDISED),
    .dtypes = FLOAT_DTYPES,
    .params[LOCATION] = {LOC_FIELDS, .summary = "The mode"},
    .params[SCALE] = {SCALE_FIELDS, .summary = "The standard deviation, times sqrt(6) / pi",
                      .aliases = {"beta", "b", "sigma"}},
    .methods = METHODS(&inverse),
};
