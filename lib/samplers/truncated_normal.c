/* The normal law kept to [min, max], by inversion. truncated_law.h has the mathematics. */
#include <stdalign.h>

#include "base/error.h"
#include "base/wording.h"
#include "compat/replays.h"
#include "math/round_to_type.h"
#include "samplers/normal.h"
#include "samplers/truncated_law.h"

#define DEFAULT_HALF_WIDTH 2.0

/*
 * The kernels are short loops one after another, because a processor overlaps their turns far
 * better than one long one's.
 */

SIMD_INLINE vf64 load_v(const struct block *in, size_t i, vi64 mirrored)
{
    vf64 v = in->b ? open_f64(u64_load(in->b + i), in->half_step) : open_f64_from_words(in->w + i);
    return f64_select(mirrored, 1 - v, v);
}

/* Rounding is monotone, so bounds that belong to the type still hold after it. */
SIMD_INLINE void store_within(void *out, const struct block *in, size_t i, vf64 x, vf64 least,
                              vf64 most)
{
    store_reals(out, i, f64_min(most, f64_max(least, x)), in->b);
}

/* ---- Fixed parameters */

struct prepared {
    vi64 mirrored;
    vf64 least, most;         /* the bounds, rounded inwards to the type */
    struct offset_law offset; /* if it is direct, only the origin and scale count */
    struct areas areas;
    bool direct;
};

static void prepare(rngd_sampler *sampler)
{
    const struct argument *arguments = sampler->arguments;
    const struct truncation law = {
        f64_splat(arguments[NORMAL_MEAN].value.real), f64_splat(arguments[NORMAL_STD].value.real),
        f64_splat(arguments[NORMAL_MIN].value.real), f64_splat(arguments[NORMAL_MAX].value.real)};
    const struct interval at = standardise(law);
    struct prepared prepared = {.mirrored = at.mirrored,
                                .least = round_up_to_type(law.min, dtype_format(sampler->dtype)),
                                .most = round_down_to_type(law.max, dtype_format(sampler->dtype)),
                                .direct = !mask64_any(needs_offset(at))};

    if (prepared.direct) {
        prepared.areas = areas_of(at.a, normal_area_above(f64_abs(at.a)), normal_area_above(at.b));
        prepared.offset.origin = law.mean;
        prepared.offset.scale = f64_select(at.mirrored, -law.std, law.std);
    } else {
        prepared.offset = offset_law_of(law, at);
    }
    SAVE_PREPARED(sampler, prepared);
}

static void narrow_quantiles(double *restrict y, const double *restrict v, size_t count,
                             const struct offset_law *law)
{
    struct narrow_series series;

    narrow_expand(&series, law->width, law->decay);
    for (size_t step = 0; step < NARROW_STEPS; step++)
        for (size_t i = 0; i < count; i += LANES64)
            f64_store(y + i, narrow_step(&series, f64_load(v + i), f64_load((step ? y : v) + i)));
}

/* Overwrites v. */
static void far_quantiles(double *restrict y, double *restrict v, size_t count,
                          const struct far_law law)
{
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(v + i, far_target(&law, f64_load(v + i)));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(y + i, far_guess(&law, f64_load(v + i)));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(y + i, far_finish(&law, f64_load(v + i), f64_load(y + i)));
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    alignas(64) double inputs[BLOCK_VALUES], y[BLOCK_VALUES];
    struct prepared law;
    size_t i = 0;

    LOAD_PREPARED(law, in.sampler);
    do {
        vf64 v = load_v(&in, i, law.mirrored);
        f64_store(inputs + i, law.direct ? direct_area(law.areas, v) : v);
    } while ((i += LANES64) < in.count);

    if (law.direct)
        PER_BACKEND(normal_quantiles)(y, inputs, in.count);
    else if (mask64_any(law.offset.narrow))
        narrow_quantiles(y, inputs, in.count, &law.offset);
    else
        far_quantiles(y, inputs, in.count, law.offset.far);

    for (i = 0; i < in.count; i += LANES64)
        store_within(out, &in, i, f64_fma(law.offset.scale, f64_load(y + i), law.offset.origin),
                     law.least, law.most);
}

/* ---- Varying parameters */

static bool has_default_bounds(const rngd_sampler *sampler)
{
    return !sampler->arguments[NORMAL_MIN].given && !sampler->arguments[NORMAL_MAX].given;
}

/* `side` is -1 or 1. */
SIMD_INLINE vf64 default_bound(vf64 mean, vf64 std, double side)
{
    return f64_fma(f64_splat(side * DEFAULT_HALF_WIDTH), std, mean);
}

/* The parameters of values i onwards, or of a list's entries from i on. */
SIMD_INLINE struct truncation truncation_at(const struct block *in, const uint16_t *list, size_t i)
{
    vf64 params[NORMAL_MAX + 1];

    EACH_LANE (param, NORMAL_MAX + 1) {
        const double *column = in->columns[param].reals;
        params[param] = list ? f64_gather(column, list + i) : f64_load(column + i);
    }

    vf64 mean = params[NORMAL_MEAN], std = params[NORMAL_STD];
    if (has_default_bounds(in->sampler))
        return (struct truncation){mean, std, default_bound(mean, std, -1),
                                   default_bound(mean, std, 1)};
    return (struct truncation){mean, std, params[NORMAL_MIN], params[NORMAL_MAX]};
}

static vf64 offset_value(struct truncation truncation, vf64 v)
{
    struct offset_law law = offset_law_of(truncation, standardise(truncation));
    vf64 y = v;

    if (mask64_any(law.narrow)) {
        struct narrow_series series;
        narrow_expand(&series, law.width, law.decay);
        for (size_t step = 0; step < NARROW_STEPS; step++)
            y = narrow_step(&series, v, y);
    }
    if (!mask64_all(law.narrow)) {
        vf64 target = far_target(&law.far, v);
        y = f64_select(law.narrow, y, far_finish(&law.far, target, far_guess(&law.far, target)));
    }
    return f64_fma(law.scale, y, law.origin);
}

/* Treats every value as direct. Overwrites a and b. */
static void direct_values(double *restrict x, double *restrict a, double *restrict b,
                          const double *v, const double *scales, const struct block in)
{
    const vf64 nothing = normal_area_above(f64_splat(AREA_END));

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(x + i, normal_area_above(f64_abs(f64_load(a + i))));
    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 end = f64_load(b + i);
        f64_store(b + i, mask64_all((vi64)(end >= AREA_END)) ? nothing : normal_area_above(end));
    }
    for (size_t i = 0; i < in.count; i += LANES64) {
        struct areas areas = areas_of(f64_load(a + i), f64_load(x + i), f64_load(b + i));
        f64_store(a + i, direct_area(areas, f64_load(v + i)));
    }
    PER_BACKEND(normal_quantiles)(x, a, in.count);
    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(x + i, f64_fma(f64_load(scales + i), f64_load(x + i),
                                 f64_load(in.columns[NORMAL_MEAN].reals + i)));
}

static void fill_varying(void *out, const struct block *block)
{
    const struct block in = *block;
    const struct float_format format = *dtype_format(in.sampler->dtype);
    alignas(64) double a[BLOCK_VALUES], b[BLOCK_VALUES], v[BLOCK_VALUES], scales[BLOCK_VALUES];
    alignas(64) double x[BLOCK_VALUES];
    uint16_t others[BLOCK_VALUES + WORKLIST_SLACK];
    size_t listed = 0, i = 0;

    do {
        struct truncation law = truncation_at(&in, NULL, i);
        struct interval at = standardise(law);
        f64_store(a + i, at.a);
        f64_store(b + i, at.b);
        f64_store(v + i, load_v(&in, i, at.mirrored));
        f64_store(scales + i, f64_select(at.mirrored, -law.std, law.std));
        f64_store(x + i, law.mean);
        listed = worklist_add(others, listed, i, mask64_bits(needs_offset(at)), LANES64);
    } while ((i += LANES64) < in.count);

    listed = worklist_close(others, listed, in.count);
    if (listed < in.count)
        direct_values(x, a, b, v, scales, in);
    for (i = 0; i < listed; i += LANES64)
        f64_scatter(x, others + i,
                    offset_value(truncation_at(&in, others, i), f64_gather(v, others + i)));

    for (i = 0; i < in.count; i += LANES64) {
        struct truncation law = truncation_at(&in, NULL, i);
        store_within(out, &in, i, f64_load(x + i), round_up_to_type(law.min, &format),
                     round_down_to_type(law.max, &format));
    }
}

/* ---- Parameters */

static double default_scalar_bound(double mean, double std, double side)
{
    return default_bound(f64_splat(mean), f64_splat(std), side)[0];
}

static void resolve(rngd_sampler *sampler)
{
    struct argument *arguments = sampler->arguments;
    bool defaults = has_default_bounds(sampler);

    for (size_t bound = NORMAL_MIN; bound <= NORMAL_MAX; bound++) {
        double side = bound == NORMAL_MIN ? -1 : 1;
        if (arguments[bound].given)
            continue;
        arguments[bound].derived = defaults && sampler->varies;
        arguments[bound].value.real =
            defaults ? default_scalar_bound(arguments[NORMAL_MEAN].value.real,
                                            arguments[NORMAL_STD].value.real, side)
                     : side * INFINITY;
    }
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    double mean = params[NORMAL_MEAN].real, std = params[NORMAL_STD].real;
    double min = params[NORMAL_MIN].real, max = params[NORMAL_MAX].real;
    bool defaults = has_default_bounds(sampler);

    if (defaults) {
        min = default_scalar_bound(mean, std, -1);
        max = default_scalar_bound(mean, std, 1);
        if (isinf(min) || isinf(max))
            return fail(error, RNGD_EINVAL, "std",
                        "the default bounds, mean -+ 2 std, overflow for mean %s and std %s; give "
                        "min and max",
                        phrase_of_real(mean).text, phrase_of_real(std).text);
    } else if (!(min < max)) {
        return fail(error, RNGD_EINVAL, "min", "min must be below max; got min %s and max %s",
                    phrase_of_real(min).text, phrase_of_real(max).text);
    }

    if (sampler->dtype == RNGD_FLOAT64)
        return RNGD_OK;

    double least = round_up_to_type(f64_splat(min), dtype_format(sampler->dtype))[0];
    if (least > max || least == INFINITY || max < -dtype_format(sampler->dtype)->largest)
        return fail(error, RNGD_EINVAL, defaults ? "std" : "max",
                    "no %s lies from min %s to max %s; widen them, or use a finer dtype",
                    rngd_dtype_name(sampler->dtype), phrase_of_real(min).text,
                    phrase_of_real(max).text);
    return RNGD_OK;
}

static const struct method inverse = {
    .name = "inverse",
    .resolve = resolve,
    .check = check,
    .prepare = prepare,
    .fill = fill,
    .fill_varying = fill_varying,
};

const struct rngd_distribution PER_BACKEND(distribution_truncated_normal) = {
    .name = "truncated-normal",
    .summary = "The normal law kept between two bounds, by default 2 std either side of the mean",
    .aliases = {"truncnorm", "trunc-normal", "rtruncnorm", "truncated-gaussian"},
    .log_density = NORMAL_LOG_DENSITY,
    .dtypes = FLOAT_DTYPES,
    .params[NORMAL_MEAN] = {NORMAL_MEAN_FIELDS, .summary = "The mean before truncation"},
    .params[NORMAL_STD] = {NORMAL_STD_FIELDS, .domain = POSITIVE_REALS,
                           .summary = "The standard deviation before truncation"},
    .params[NORMAL_MIN] =
        {
            .name = "min",
            .summary = "The lowest value, not a multiple of std; open if only max is given",
            .domain = REALS(-INFINITY, DBL_MAX, "a finite number, or -Infinity for no bound"),
            .flags = RNGD_PARAM_PER_VALUE | RNGD_PARAM_LOWER_BOUND,
            .example = "-1",
            .aliases = {"low", "a", "lo", "lower", "minval"},
        },
    .params[NORMAL_MAX] =
        {
            .name = "max",
            .summary = "The highest value, not a multiple of std; open if only min is given",
            .domain = REALS(-DBL_MAX, INFINITY, "a finite number, or Infinity for no bound"),
            .flags = RNGD_PARAM_PER_VALUE | RNGD_PARAM_UPPER_BOUND,
            .example = "2",
            .aliases = {"high", "b", "hi", "upper", "maxval"},
        },
    .methods = METHODS(&inverse, &PER_BACKEND(paddle_truncated_normal)),
};
