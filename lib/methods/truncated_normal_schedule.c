/* Truncated normal values, a regime at a time. */
#include "methods/block_io.h"
#include "methods/normal_quantiles.h"
#include "methods/schedules.h"
#include "recipes/truncated_normal_recipe.h"

/* ---- Fixed parameters */

static void prepare(rngd_sampler *sampler)
{
    const struct argument *arguments = sampler->arguments;
    const struct truncation given = {
        f64_splat(arguments[NORMAL_MEAN].value.real), f64_splat(arguments[NORMAL_STD].value.real),
        f64_splat(arguments[NORMAL_MIN].value.real), f64_splat(arguments[NORMAL_MAX].value.real)};
    const struct truncated_normal_law law =
        truncated_normal_law_of(given, dtype_format(sampler->dtype));

    SAVE_PREPARED(sampler, law);
}

static void narrow_quantiles(double *restrict y, const double *restrict v, size_t count, vf64 width,
                             vf64 decay)
{
    struct narrow_series series;

    narrow_expand(&series, width, decay);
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

SIMD_INLINE void fill_as(void *out, const struct block in, bool wide)
{
    VECTOR_ALIGNED double inputs[BLOCK_VALUES], y[BLOCK_VALUES];
    struct truncated_normal_law law;
    size_t i = 0;

    LOAD_PREPARED(law, in.sampler);
    const bool direct = mask64_any(law.direct);
    do {
        vf64 v =
            mirrored_uniform(wide ? wide_bits_at(&in, i) : narrow_bits_at(&in, i), law.mirrored);
        f64_store(inputs + i, direct ? direct_area(law.areas, v) : v);
    } while ((i += LANES64) < in.count);

    if (direct)
        PER_BACKEND(normal_quantiles)(y, inputs, in.count);
    else if (mask64_any(law.offset.narrow))
        narrow_quantiles(y, inputs, in.count, law.offset.width, law.offset.decay);
    else
        far_quantiles(y, inputs, in.count, law.offset.far);

    for (i = 0; i < in.count; i += LANES64)
        store_reals(out, i, truncated_normal_of(&law, f64_load(y + i)), wide);
}

static void fill(void *out, const struct block *block)
{
    if (block->b)
        fill_as(out, *block, true);
    else
        fill_as(out, *block, false);
}

/* ---- Varying parameters */

/* The parameters of values i onwards, or of a list's entries from i on. */
SIMD_INLINE struct truncation truncation_at(const struct block *in,
                                            const struct float_format *format, const uint16_t *list,
                                            size_t i)
{
    vf64 params[NORMAL_MAX + 1];

    EACH_LANE (param, NORMAL_MAX + 1)
        params[param] = LOAD_OR_GATHER(f64, in->columns[param].reals, list, i);

    struct truncation law = {params[NORMAL_MEAN], params[NORMAL_STD], params[NORMAL_MIN],
                             params[NORMAL_MAX]};
    return with_spread(
        has_default_bounds(in->sampler->given) ? default_truncation(law.mean, law.std) : law,
        format);
}

static vf64 offset_value(struct truncation truncation, vf64 v)
{
    struct offset_law law = offset_law_of(truncation, standardise(truncation));
    return f64_fma(law.scale, offset_quantile(&law, v), law.origin);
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
    VECTOR_ALIGNED double a[BLOCK_VALUES], b[BLOCK_VALUES], v[BLOCK_VALUES], scales[BLOCK_VALUES];
    VECTOR_ALIGNED double x[BLOCK_VALUES];
    uint16_t others[BLOCK_VALUES + WORKLIST_SLACK];
    size_t listed = 0, i = 0;

    do {
        struct truncation law = truncation_at(&in, &format, NULL, i);
        struct interval at = standardise(law);
        f64_store(a + i, at.a);
        f64_store(b + i, at.b);
        f64_store(v + i, mirrored_uniform(bits_at(&in, i), at.mirrored));
        f64_store(scales + i, mirrored_scale(law.std, at.mirrored));
        f64_store(x + i, law.mean);
        listed = worklist_add(others, listed, i, mask64_bits(needs_offset(at)), LANES64);
    } while ((i += LANES64) < in.count);

    listed = worklist_close(others, listed, in.count);
    if (listed < in.count)
        direct_values(x, a, b, v, scales, in);
    for (i = 0; i < listed; i += LANES64)
        f64_scatter(
            x, others + i,
            offset_value(truncation_at(&in, &format, others, i), f64_gather(v, others + i)));

    for (i = 0; i < in.count; i += LANES64) {
        struct bounds bounds = bounds_in_type(truncation_at(&in, &format, NULL, i), &format);
        store_reals(out, i, kept_within(bounds, f64_load(x + i)), in.b);
    }
}

const struct schedule PER_BACKEND(truncated_normal_schedule) = {
    .prepare = prepare,
    .fill = fill,
    .fill_varying = fill_varying,
};
