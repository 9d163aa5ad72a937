/* The normal distribution. */
#include "catalogue/normal_fields.h"
#include "compat/replays.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/normal_recipe.h"

DEFINE_REAL_KERNEL(kernel, normal_recipe)

static const struct method inverse = {
    .name = "inverse",
    .kernel = kernel,
    .schedule = &PER_BACKEND(normal_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_normal) = {
    .name = "normal",
    .summary = "The bell curve, or Gaussian, with a given mean and standard deviation",
    .aliases = {"gaussian", "gauss", "randn", "rnorm", "standard-normal"},
    .log_density = NORMAL_LOG_DENSITY,
    .dtypes = FLOAT_DTYPES,
    .params[NORMAL_MEAN] = {NORMAL_MEAN_FIELDS, .summary = "The centre"},
    .params[NORMAL_STD] = {NORMAL_STD_FIELDS, .summary = "The standard deviation"},
    .methods = METHODS(&inverse, &PER_BACKEND(box_muller), &PER_BACKEND(rocrand_normal)),
};
