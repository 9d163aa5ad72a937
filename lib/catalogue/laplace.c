/* The Laplace distribution. */
#include "catalogue/location_fields.h"
#include "methods/law_kernel.h"
#include "recipes/laplace_recipe.h"

DEFINE_REAL_KERNEL(kernel, laplace_recipe)

static const struct method inverse = {.name = "inverse", .kernel = kernel};

const struct rngd_distribution PER_BACKEND(distribution_laplace) = {
    .name = "laplace",
    .summary = "A sharp peak, with an exponential tail on each side",
    .aliases = {"double-exponential", "rlaplace"},
    .log_density = "0 - " SIZE_OF(STANDARDISED),
    .dtypes = FLOAT_DTYPES,
    .params[LOCATION] = {LOC_FIELDS, .summary = "The centre"},
    .params[SCALE] = {SCALE_FIELDS, .summary = "The mean distance from the centre",
                      .aliases = {"b", "sigma"}},
    .methods = METHODS(&inverse),
};
