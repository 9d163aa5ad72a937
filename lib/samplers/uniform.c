/* Uniform values in [min, max). */
#include "samplers/uniform.h"

#include "base/error.h"
#include "base/wording.h"
#include "compat/replays.h"
#include "core/distribution.h"
#include "math/convert.h"
#include "math/round_to_type.h"
#include "samplers/params.h"

/*
 * Defines the map from u to a value, in one precision. `factor` is 2 where the bounds are halved to
 * keep their difference finite. Rounding can reach max, so values stop at `last`, just below it.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define DEFINE_SPAN(name, element, signed_bits, bits)                                   \
    struct span_##name {                                                                \
        v##name low, width, factor, last;                                               \
    };                                                                                  \
    SIMD_INLINE struct span_##name span_##name(v##name min, v##name max)                \
    {                                                                                   \
        signed_bits overflows = (signed_bits)(max - min == (element)INFINITY);          \
        v##name shrink = name##_select(overflows, name##_splat(0.5F), name##_splat(1)); \
        v##name below_positive = (v##name)((bits)max - 1);                              \
        v##name below_other = -(v##name)((bits)name##_abs(max) + 1);                    \
        return (struct span_##name){                                                    \
            .low = min * shrink,                                                        \
            .width = max * shrink - min * shrink,                                       \
            .factor = name##_select(overflows, name##_splat(2), name##_splat(1)),       \
            .last = name##_select((signed_bits)(max > 0), below_positive, below_other), \
        };                                                                              \
    }                                                                                   \
    SIMD_INLINE v##name value_##name(struct span_##name span, v##name u)                \
    {                                                                                   \
        v##name x = (span.low + span.width * u) * span.factor;                          \
        return name##_select((signed_bits)(x > span.last), span.last, x);               \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_SPAN(f64, double, vi64, vu64)
DEFINE_SPAN(f32, float, vi32, vu32)

union span {
    struct span_f64 f64;
    struct span_f32 f32;
};

static double bound_in_type(double bound, rngd_dtype dtype)
{
    return dtype == RNGD_FLOAT64 ? bound
                                 : round_up_to_type(f64_splat(bound), dtype_format(dtype))[0];
}

rngd_status PER_BACKEND(uniform_check_order)(const rngd_sampler *sampler,
                                             const union scalar *params, rngd_error **error)
{
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;

    if (!(min < max))
        return fail(error, RNGD_EINVAL, sampler->arguments[UNIFORM_MIN].given ? "min" : "max",
                    "min must be below max; got min %s and max %s", phrase_of_real(min).text,
                    phrase_of_real(max).text);
    return RNGD_OK;
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;
    rngd_dtype dtype = sampler->dtype;

    rngd_status status = PER_BACKEND(uniform_check_order)(sampler, params, error);
    if (status != RNGD_OK)
        return status;

    double high = bound_in_type(max, dtype);
    if (isinf(high))
        return fail(error, RNGD_EINVAL, "max", "max must be at most %s to fit %s; got %s",
                    phrase_of_real(dtype_format(dtype)->largest).text, rngd_dtype_name(dtype),
                    phrase_of_real(max).text);
    if (bound_in_type(min, dtype) == high)
        return fail(error, RNGD_EINVAL, "max",
                    "no %s lies from min %s to below max %s; widen them, or use a finer dtype",
                    rngd_dtype_name(dtype), phrase_of_real(min).text, phrase_of_real(max).text);
    return RNGD_OK;
}

static void prepare(rngd_sampler *sampler)
{
    double min = bound_in_type(sampler->arguments[UNIFORM_MIN].value.real, sampler->dtype);
    double max = bound_in_type(sampler->arguments[UNIFORM_MAX].value.real, sampler->dtype);
    union span span;

    if (sampler->dtype == RNGD_FLOAT64)
        span.f64 = span_f64(f64_splat(min), f64_splat(max));
    else
        span.f32 = span_f32(f32_splat((float)min), f32_splat((float)max));
    SAVE_PREPARED(sampler, span);
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    union span span;

    LOAD_PREPARED(span, in.sampler);
    if (in.b && span.f64.low[0] == 0 && span.f64.width[0] == 1) {
        for (size_t i = 0; i < in.count; i += LANES64)
            f64_store((double *)out + i, half_open_f64(u64_load(in.b + i)));
        return;
    }
    for (size_t i = 0; in.b && i < in.count; i += LANES64)
        f64_store((double *)out + i, value_f64(span.f64, half_open_f64(u64_load(in.b + i))));
    for (size_t i = 0; in.w && i < in.count; i += LANES32)
        f32_store((float *)out + i, value_f32(span.f32, half_open_f32(u32_load(in.w + i))));
}

SIMD_INLINE vf32 load_narrow_bounds(const double *bounds, const struct float_format *format)
{
    double rounded[LANES32];
    for (size_t i = 0; i < LANES32; i += LANES64)
        f64_store(rounded + i, round_up_to_type(f64_load(bounds + i), format));
    return f32_load_doubles(rounded);
}

static void fill_varying(void *out, const struct block *block)
{
    const struct block in = *block;
    const struct float_format format = *dtype_format(in.sampler->dtype);
    const double *min = in.columns[UNIFORM_MIN].reals, *max = in.columns[UNIFORM_MAX].reals;

    for (size_t i = 0; in.b && i < in.count; i += LANES64) {
        struct span_f64 span = span_f64(f64_load(min + i), f64_load(max + i));
        f64_store((double *)out + i, value_f64(span, half_open_f64(u64_load(in.b + i))));
    }
    for (size_t i = 0; in.w && i < in.count; i += LANES32) {
        struct span_f32 span =
            span_f32(load_narrow_bounds(min + i, &format), load_narrow_bounds(max + i, &format));
        f32_store((float *)out + i, value_f32(span, half_open_f32(u32_load(in.w + i))));
    }
}

static const struct method affine = {
    .name = "affine",
    .flags = METHOD_ROUNDS_DOWN,
    .check = check,
    .check_draw = PER_BACKEND(uniform_check_diagonal),
    .prepare = prepare,
    .fill = fill,
    .fill_varying = fill_varying,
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
            .summary = "The upper bound, above min, which never occurs",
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
