/* The uniform distribution. */
#include "base/bad_bounds.h"
#include "compat/replays.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "methods/uniform_rules.h"
#include "recipes/uniform_recipe.h"

DEFINE_REAL_KERNEL(kernel, uniform_recipe)

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;
    rngd_dtype dtype = sampler->dtype;

    rngd_status status = PER_BACKEND(uniform_check_order)(sampler, params, error);
    if (status != RNGD_OK || dtype == RNGD_FLOAT64)
        return status;
    if (uniform_is_empty(min, max, dtype_format(dtype)))
        return fail_empty_bounds(error, "max", min, max, OPEN_AT_MAX, dtype);
    return RNGD_OK;
}

static const struct method affine = {
    .name = "affine",
    .flags = METHOD_ROUNDS_DOWN,
    .check = check,
    .check_draw = PER_BACKEND(uniform_check_diagonal),
    .kernel = kernel,
    .schedule = &PER_BACKEND(uniform_schedule),
    .resolve = PER_BACKEND(uniform_resolve_diagonal),
};

const struct rngd_distribution PER_BACKEND(distribution_uniform) = {
    .name = "uniform",
    .summary = "Real numbers spread evenly from min up to, but not including, max",
    .aliases = {"random", "rand", "runif", "unif", "random-sample"},
    .log_density = "0",
    .dtypes = FLOAT_DTYPES,
    .params[UNIFORM_MIN] =
        {
            .name = "min",
            .summary = "The lower bound, which can occur",
            .domain = UNIFORM_MIN_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(0),
            .example = "-1",
            .aliases = {"low", "a", "lo", "lower", "minval", "from"},
        },
    .params[UNIFORM_MAX] =
        {
            .name = "max",
            .summary = "The upper bound, which never occurs unless it is min",
            .domain = UNIFORM_MAX_DOMAIN,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"high", "b", "hi", "upper", "maxval", "to"},
        },
    .params[UNIFORM_DIAG_NUM] =
        {
            .name = "diag_num",
            .summary = "How many values to replace with diag_val",
            .domain = NONNEGATIVE_INTEGERS,
            DEFAULT_INTEGER(0),
        },
    .params[UNIFORM_DIAG_STEP] =
        {
            .name = "diag_step",
            .summary = "How many values lie between two that are replaced",
            .domain = NONNEGATIVE_INTEGERS,
            DEFAULT_INTEGER(0),
        },
    .params[UNIFORM_DIAG_VAL] =
        {
            .name = "diag_val",
            .summary = "The value on the diagonal",
            .domain = FINITE_REALS,
            DEFAULT_REAL(1),
        },
    .methods = METHODS(&affine, &PER_BACKEND(rocrand_uniform), &PER_BACKEND(paddle_uniform)),
};
