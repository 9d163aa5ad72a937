/* The uniform distribution. */
#include "base/error.h"
#include "base/wording.h"
#include "compat/replays.h"
#include "laws/uniform_law.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "methods/uniform_rules.h"

static vf64 value_of(const struct inputs *in)
{
    struct uniform_bounds bounds = uniform_bounds_in_type(
        real_input(in, UNIFORM_MIN), real_input(in, UNIFORM_MAX), format_input(in));

    if (!in->is_narrow)
        return uniform_value_f64(uniform_law_of_f64(bounds.min, bounds.max), in->bits.b);
    return f64_from_f32(uniform_value_f32(
        uniform_law_of_f32(f32_from_f64(bounds.min), f32_from_f64(bounds.max)), word_of(in->bits)));
}

DEFINE_REAL_KERNEL(kernel, value_of)

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;
    rngd_dtype dtype = sampler->dtype;

    rngd_status status = PER_BACKEND(uniform_check_order)(sampler, params, error);
    if (status != RNGD_OK || dtype == RNGD_FLOAT64 || min == max)
        return status;

    /* Bounds more than a step of the type apart need no rounding to tell. */
    const struct float_format *format = dtype_format(dtype);
    if (max - min > (fabs(min) + fabs(max) + format->least_normal) * format->epsilon)
        return RNGD_OK;

    struct uniform_bounds bounds = uniform_bounds_in_type(f64_splat(min), f64_splat(max), format);
    if (bounds.min[0] == bounds.max[0] && max <= format->largest)
        return fail(error, RNGD_EINVAL, "max",
                    "no %s lies from min %s to below max %s; widen them, or use a finer dtype",
                    rngd_dtype_name(dtype), phrase_of_real(min).text, phrase_of_real(max).text);
    return RNGD_OK;
}

static const struct method affine = {
    .name = "affine",
    .flags = METHOD_ROUNDS_DOWN,
    .check = check,
    .check_draw = PER_BACKEND(uniform_check_diagonal),
    .kernel = kernel,
    .schedule = &PER_BACKEND(uniform_schedule),
    .generate = PER_BACKEND(uniform_generate),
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
            .domain = FINITE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(0),
            .example = "-1",
            .aliases = {"low", "a", "lo", "lower", "minval", "from"},
        },
    .params[UNIFORM_MAX] =
        {
            .name = "max",
            .summary = "The upper bound, which never occurs unless it is min",
            .domain = FINITE_REALS,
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
