/*
 * The normal law kept to [min, max], by inversion.
 *
 * The interval is standardised to [a, b], and mirrored if need be so that a is the end nearer the
 * mean. A value is then fma(scale, y, origin), where one of three regimes finds y:
 *
 *   narrow   the density is nearly flat, and y is the fraction of the way from a to b
 *   far      a > 16, and y is the distance from a
 *   direct   y is the normal quantile of the matching area
 *
 * The first two measure from the bound, because the offset may be far below one ulp of a.
 * tests/lib/quantiles.c holds all three to the tolerance; docs/algorithms.md derives them.
 */
#include <stdalign.h>

#include "compat/methods.h"
#include "distribution.h"
#include "error.h"
#include "math/log.h"
#include "math/normal_area.h"
#include "math/normal_quantile.h"
#include "math/round_to_type.h"
#include "samplers/params.h"
#include "wording.h"

#define DEFAULT_HALF_WIDTH 2.0
#define FAR_START 16.0
#define NARROW_LIMIT 0.0625
/* The density this many e-foldings down is nothing beside the smallest v. */
#define DECAY_LIMIT 128.0

enum {
    NARROW_TERMS = 9,
    NEWTON_STEPS = 2
};

struct law {
    vi64 mirrored, narrow, far;
    vf64 origin, scale;
    vf64 least, most; /* the bounds, rounded inwards to the type */

    vf64 below, above, mass; /* direct: the areas below a, above b and between */
    vf64 width, decay;       /* b - a, and a times that */
    vf64 inverse_a, floor;   /* far: floor is the area above b over the area above a */
};

/* ---- Narrow: the density at fraction y is exp(-decay y - (width y)^2 / 2) */

static vf64 narrow_quantile(const struct law *law, vf64 v)
{
    /* Its Taylor series, from f' = -(decay + width^2 y) f, and that of its integral over y. */
    vf64 density[NARROW_TERMS] = {f64_splat(1), -law->decay};
    vf64 integral[NARROW_TERMS];
    vf64 curvature = law->width * law->width, total = {0};

#pragma GCC unroll 16
    for (size_t k = 0; k < NARROW_TERMS; k++) {
        if (k >= 2)
            density[k] =
                f64_fma(law->decay, density[k - 1], curvature * density[k - 2]) * (-1 / (double)k);
        integral[k] = density[k] * (1 / (double)(k + 1));
        total += integral[k];
    }

    vf64 y = v;
    for (size_t step = 0; step < NEWTON_STEPS; step++) {
        vf64 area = {0}, slope = {0};
#pragma GCC unroll 16
        for (size_t k = 1; k <= NARROW_TERMS; k++) {
            area = f64_fma(area, y, integral[NARROW_TERMS - k]);
            slope = f64_fma(slope, y, density[NARROW_TERMS - k]);
        }
        y -= f64_fma(area, y, -v * total) / slope;
    }
    return y;
}

/* ---- Far: in t = a (z - a), the law is nearly exponential */

/* -ln(area above z / area above a), and its derivative in t. */
SIMD_INLINE vf64 cumulative_hazard(vf64 inverse_a, vf64 t, vf64 *derivative)
{
    vf64 epsilon = inverse_a * inverse_a;
    vf64 z_over_a = f64_fma(epsilon, t, f64_splat(1));

    *derivative = z_over_a / scaled_mills_ratio(epsilon / (z_over_a * z_over_a));
    return f64_fma(0.5 * epsilon * t, t, t) +
           sampler_log(*derivative * scaled_mills_ratio(epsilon));
}

/* `rest` is 1 - v. */
static vf64 far_quantile(const struct law *law, vf64 rest)
{
    vf64 target = -sampler_log(f64_fma(rest, 1 - law->floor, law->floor));

    /* Start from the root of (1 + epsilon) t + epsilon t^2 / 2 = target. */
    vf64 epsilon = law->inverse_a * law->inverse_a, linear = 1 + epsilon;
    vf64 t = 2 * target / (linear + f64_sqrt(f64_fma(2 * epsilon, target, linear * linear)));

    for (size_t step = 0; step < NEWTON_STEPS; step++) {
        vf64 derivative, hazard = cumulative_hazard(law->inverse_a, t, &derivative);
        t -= (hazard - target) / derivative;
    }
    return t * law->inverse_a;
}

/* ---- Choosing the regime */

/* x - y, halved if that would overflow. *factor undoes the halving. */
SIMD_INLINE vf64 safe_difference(vf64 x, vf64 y, vf64 *factor)
{
    vi64 overflows = (vi64)(f64_abs(x - y) == INFINITY);
    *factor = f64_select(overflows, f64_splat(2), f64_splat(1));
    return f64_select(overflows, 0.5 * x - 0.5 * y, x - y);
}

/* (x - y) / std. */
SIMD_INLINE vf64 in_stds(vf64 x, vf64 y, vf64 std)
{
    vf64 factor, difference = safe_difference(x, y, &factor);
    return difference / std * factor;
}

SIMD_INLINE void describe(struct law *law, vf64 mean, vf64 std, vf64 min, vf64 max,
                          const struct float_format *format)
{
    vf64 low = in_stds(min, mean, std), high = in_stds(max, mean, std);
    vi64 mirrored = (vi64)(-low > high);
    vf64 a = f64_select(mirrored, -high, low), b = f64_select(mirrored, -low, high);
    vf64 near = f64_select(mirrored, max, min);
    vi64 distant = (vi64)(a > FAR_START);

    law->mirrored = mirrored;
    law->least = round_up_to_type(min, format);
    law->most = round_down_to_type(max, format);
    law->width = in_stds(max, min, std);
    law->decay = a * law->width;
    law->inverse_a = law->floor = f64_splat(0);

    if (mask64_any(distant)) {
        /* a itself may have overflowed. */
        vf64 factor, distance = f64_abs(safe_difference(near, mean, &factor)), derivative;
        law->inverse_a = std / distance / factor;
        law->decay = f64_select(distant, law->width / law->inverse_a, law->decay);
        vf64 end = f64_min(law->decay, f64_splat(DECAY_LIMIT));
        law->floor = sampler_exp(-cumulative_hazard(law->inverse_a, end, &derivative));
    }
    law->narrow = (vi64)(law->width < NARROW_LIMIT) & (vi64)(law->decay < NARROW_LIMIT);
    law->far = distant & ~law->narrow;

    vf64 beyond_a = normal_area_above(f64_abs(a));
    vi64 straddles = (vi64)(a < 0);
    law->below = f64_select(straddles, beyond_a, 1 - beyond_a);
    law->above = normal_area_above(b);
    law->mass = f64_select(straddles, 1 - beyond_a, beyond_a) - law->above;

    vf64 scale = f64_select(law->narrow, max - min, std);
    law->scale = f64_select(mirrored, -scale, scale);
    law->origin = f64_select(law->narrow | law->far, near, mean);
}

/* ---- Kernels */

SIMD_INLINE vf64 load_v(const struct block *in, size_t i, const struct law *law)
{
    vf64 v = in->b ? open_f64(u64_load(in->b + i), in->half_step) : open_f64_from_words(in->w + i);
    return f64_select(law->mirrored, 1 - v, v);
}

SIMD_INLINE vf64 direct_area(const struct law *law, vf64 v)
{
    return signed_tail_area(f64_fma(v, law->mass, law->below),
                            f64_fma(1 - v, law->mass, law->above));
}

/* y in the lanes that are narrow or far. */
SIMD_INLINE vf64 offset_quantile(const struct law *law, vf64 v)
{
    vf64 y = mask64_any(law->narrow) ? narrow_quantile(law, v) : v;
    return mask64_any(law->far) ? f64_select(law->far, far_quantile(law, 1 - v), y) : y;
}

/* Rounding is monotone, so bounds that belong to the type still hold after it. */
SIMD_INLINE void store_value(void *out, const struct block *in, size_t i, vf64 x, vf64 least,
                             vf64 most)
{
    x = f64_min(most, f64_max(least, x));
    if (in->b)
        f64_store((double *)out + i, x);
    else
        f64_store_as_floats((float *)out + i, x);
}

static void prepare(rngd_sampler *sampler)
{
    const struct argument *arguments = sampler->arguments;
    struct law law;

    describe(&law, f64_splat(arguments[NORMAL_MEAN].value.real),
             f64_splat(arguments[NORMAL_STD].value.real),
             f64_splat(arguments[NORMAL_MIN].value.real),
             f64_splat(arguments[NORMAL_MAX].value.real), dtype_format(sampler->dtype));
    SAVE_PREPARED(sampler, law);
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    alignas(64) double areas[BLOCK_VALUES], y[BLOCK_VALUES];
    struct law law;
    size_t i = 0;

    LOAD_PREPARED(law, in.sampler);
    if (mask64_any(law.narrow | law.far)) {
        for (; i < in.count; i += LANES64)
            f64_store(y + i, offset_quantile(&law, load_v(&in, i, &law)));
    } else {
        do
            f64_store(areas + i, direct_area(&law, load_v(&in, i, &law)));
        while ((i += LANES64) < in.count);
        PER_BACKEND(normal_quantiles)(y, areas, in.count);
    }
    for (i = 0; i < in.count; i += LANES64)
        store_value(out, &in, i, f64_fma(law.scale, f64_load(y + i), law.origin), law.least,
                    law.most);
}

static bool has_default_bounds(const rngd_sampler *sampler)
{
    return !sampler->arguments[NORMAL_MIN].given && !sampler->arguments[NORMAL_MAX].given;
}

/* `side` is -1 or 1. */
SIMD_INLINE vf64 default_bound(vf64 mean, vf64 std, double side)
{
    return f64_fma(f64_splat(side * DEFAULT_HALF_WIDTH), std, mean);
}

static void fill_varying(void *out, const struct block *block)
{
    const struct block in = *block;
    const struct float_format format = *dtype_format(in.sampler->dtype);
    bool defaults = has_default_bounds(in.sampler);
    alignas(64) double areas[BLOCK_VALUES], z[BLOCK_VALUES];
    struct pending {
        vf64 origin, scale, least, most;
    } pending[BLOCK_VALUES / LANES64];

    size_t i = 0;
    do {
        vf64 mean = f64_load(in.columns[NORMAL_MEAN].reals + i),
             std = f64_load(in.columns[NORMAL_STD].reals + i);
        vf64 min =
            defaults ? default_bound(mean, std, -1) : f64_load(in.columns[NORMAL_MIN].reals + i);
        vf64 max =
            defaults ? default_bound(mean, std, 1) : f64_load(in.columns[NORMAL_MAX].reals + i);
        struct law law;
        describe(&law, mean, std, min, max, &format);

        /* A lane that is not direct is finished here, and its z is multiplied by 0. */
        vi64 finished = law.narrow | law.far;
        vf64 v = load_v(&in, i, &law);
        vf64 value = f64_fma(law.scale, offset_quantile(&law, v), law.origin);
        f64_store(areas + i, f64_select(finished, f64_splat(0.25), direct_area(&law, v)));
        pending[i / LANES64] = (struct pending){
            .origin = f64_select(finished, value, law.origin),
            .scale = f64_select(finished, f64_splat(-0.0), law.scale), /* x + -0.0 is always x */
            .least = law.least,
            .most = law.most,
        };
    } while ((i += LANES64) < in.count);
    PER_BACKEND(normal_quantiles)(z, areas, in.count);

    for (i = 0; i < in.count; i += LANES64) {
        const struct pending *lanes = &pending[i / LANES64];
        store_value(out, &in, i, f64_fma(lanes->scale, f64_load(z + i), lanes->origin),
                    lanes->least, lanes->most);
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
    .log_density = "0 - ((x - mean) / std)^2 / 2",
    .dtypes = FLOAT_DTYPES,
    .params[NORMAL_MEAN] =
        {
            .name = "mean",
            .summary = "The mean before truncation",
            .domain = FINITE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(0),
            .example = "0",
            .aliases = {"loc", "mu", "location"},
        },
    .params[NORMAL_STD] =
        {
            .name = "std",
            .summary = "The standard deviation before truncation",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"scale", "sd", "sigma", "stddev", "stdev"},
        },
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
    .methods = {&inverse, &PER_BACKEND(paddle_truncated_normal)},
};
