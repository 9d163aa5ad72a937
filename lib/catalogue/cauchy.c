/* The Cauchy distribution. */
#include "catalogue/location_fields.h"
#include "methods/law_kernel.h"
#include "recipes/cauchy_recipe.h"

DEFINE_REAL_KERNEL(kernel, cauchy_recipe)

static const struct method inverse = {.name = "inverse", .kernel = kernel};

const struct rngd_distribution PER_BACKEND(distribution_cauchy) = {
    .name = "cauchy",
    .summary = "A bell with tails so heavy that it has no mean",
    .aliases = {"rcauchy", "standard-cauchy", "lorentz"},
    .log_density = "0 - log(1 + " STANDARDISED "^2)",
    .dtypes = FLOAT_DTYPES,
    .params[LOCATION] = {LOC_FIELDS, .summary = "The median"},
    .params[SCALE] = {SCALE_FIELDS, .summary = "The distance from the median to a quartile",
                      .aliases = {"gamma", "sigma"}},
    .methods = METHODS(&inverse),
};
