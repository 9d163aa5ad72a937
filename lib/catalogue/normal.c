/* The normal distribution. */
#include "catalogue/normal_fields.h"
#include "compat/replays.h"
#include "laws/normal_law.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"

static vf64 value_of(const struct inputs *in)
{
    vf64 mean = real_input(in, NORMAL_MEAN), std = real_input(in, NORMAL_STD);

    if (!in->is_narrow)
        return normal_value(mean, std, in->bits);
    return f64_from_f32(normal_value_f32(f32_from_f64(mean), f32_from_f64(std), word_of(in->bits)));
}

DEFINE_REAL_KERNEL(kernel, value_of)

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
    .params[NORMAL_STD] = {NORMAL_STD_FIELDS, .domain = NONNEGATIVE_REALS,
                           .summary = "The standard deviation"},
    .methods = METHODS(&inverse, &PER_BACKEND(box_muller), &PER_BACKEND(rocrand_normal)),
};
