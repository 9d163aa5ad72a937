/* The truncated normal distribution. */
#include "base/bad_bounds.h"
#include "base/error.h"
#include "base/wording.h"
#include "catalogue/normal_fields.h"
#include "compat/replays.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/truncated_normal_recipe.h"

DEFINE_REAL_KERNEL(kernel, truncated_normal_recipe)

static void resolve(rngd_sampler *sampler)
{
    struct argument *arguments = sampler->arguments;
    struct argument *min = &arguments[NORMAL_MIN], *max = &arguments[NORMAL_MAX];

    sampler->unchecked =
        has_default_bounds(sampler->given) ? 0 : 1U << NORMAL_MEAN | 1U << NORMAL_STD;
    min->derived = max->derived = has_default_bounds(sampler->given) && sampler->varies;
    if (has_default_bounds(sampler->given)) {
        struct truncation usual = default_truncation(f64_splat(arguments[NORMAL_MEAN].value.real),
                                                     f64_splat(arguments[NORMAL_STD].value.real));
        min->value.real = usual.min[0];
        max->value.real = usual.max[0];
    } else if (!min->given) {
        min->value.real = -INFINITY;
    } else if (!max->given) {
        max->value.real = INFINITY;
    }
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    double mean = params[NORMAL_MEAN].real, std = params[NORMAL_STD].real;
    double min = params[NORMAL_MIN].real, max = params[NORMAL_MAX].real;
    bool defaults = has_default_bounds(sampler->given);

    if (defaults) {
        struct truncation usual = default_truncation(f64_splat(mean), f64_splat(std));
        min = usual.min[0];
        max = usual.max[0];
        if (isinf(min) || isinf(max))
            return fail(error, RNGD_EINVAL, "std",
                        "the default bounds, mean -+ 2 std, overflow for mean %s and std %s; give "
                        "min and max",
                        phrase_of_real(mean).text, phrase_of_real(std).text);
    } else if (min > max) {
        return fail_reversed_bounds(error, "min", min, max);
    }

    if (sampler->dtype != RNGD_FLOAT64 &&
        truncation_is_empty(f64_splat(min), f64_splat(max), dtype_format(sampler->dtype)))
        return fail_empty_bounds(error, defaults ? "std" : "max", min, max, NO_OPEN_END,
                                 sampler->dtype);
    return RNGD_OK;
}

static const struct method inverse = {
    .name = "inverse",
    .resolve = resolve,
    .check = check,
    .kernel = kernel,
    .schedule = &PER_BACKEND(truncated_normal_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_truncated_normal) = {
    .name = "truncated-normal",
    .summary = "The normal law kept between two bounds, by default 2 std either side of the mean",
    .aliases = {"truncnorm", "trunc-normal", "rtruncnorm", "truncated-gaussian"},
    .log_density = NORMAL_LOG_DENSITY,
    .dtypes = FLOAT_DTYPES,
    .params[NORMAL_MEAN] = {NORMAL_MEAN_FIELDS, .summary = "The mean before truncation"},
    .params[NORMAL_STD] = {NORMAL_STD_FIELDS,
                           .summary = "The standard deviation before truncation"},
    .params[NORMAL_MIN] =
        {
            .name = "min",
            .summary = "The lowest value, not a multiple of std; open if only max is given",
            .domain = NORMAL_MIN_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE | RNGD_PARAM_LOWER_BOUND,
            .example = "-1",
            .aliases = {"low", "a", "lo", "lower", "minval"},
        },
    .params[NORMAL_MAX] =
        {
            .name = "max",
            .summary = "The highest value, not a multiple of std; open if only min is given",
            .domain = NORMAL_MAX_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE | RNGD_PARAM_UPPER_BOUND,
            .example = "2",
            .aliases = {"high", "b", "hi", "upper", "maxval"},
        },
    .methods = METHODS(&inverse, &PER_BACKEND(paddle_truncated_normal)),
};
