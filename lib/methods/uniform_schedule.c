/* Uniform values, with float32 on its own lanes and a short cut for [0, 1). */
#include "methods/block_io.h"
#include "methods/schedules.h"
#include "methods/uniform_rules.h"
#include "recipes/uniform_recipe.h"

union prepared {
    struct uniform_law_f64 f64;
    struct uniform_law_f32 f32;
};

static void prepare(rngd_sampler *sampler)
{
    struct uniform_bounds bounds = uniform_bounds_in_type(
        f64_splat(sampler->arguments[UNIFORM_MIN].value.real),
        f64_splat(sampler->arguments[UNIFORM_MAX].value.real), dtype_format(sampler->dtype));
    union prepared law;

    if (sampler->dtype == RNGD_FLOAT64)
        law.f64 = uniform_law_of_f64(bounds.min, bounds.max);
    else
        law.f32 =
            uniform_law_of_f32(f32_splat((float)bounds.min[0]), f32_splat((float)bounds.max[0]));
    SAVE_PREPARED(sampler, law);
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    union prepared law;

    LOAD_PREPARED(law, in.sampler);
    if (in.b && law.f64.low[0] == 0 && law.f64.width[0] == 1) {
        for (size_t i = 0; i < in.count; i += LANES64)
            f64_store((double *)out + i, half_open_f64(u64_load(in.b + i)));
        return;
    }
    if (in.w && law.f32.low[0] == 0 && law.f32.width[0] == 1) {
        for (size_t i = 0; i < in.count; i += LANES32)
            f32_store((float *)out + i, half_open_f32(u32_load(in.w + i)));
        return;
    }
    for (size_t i = 0; in.b && i < in.count; i += LANES64)
        f64_store((double *)out + i, uniform_value_f64(law.f64, u64_load(in.b + i)));
    for (size_t i = 0; in.w && i < in.count; i += LANES32)
        f32_store((float *)out + i, uniform_value_f32(law.f32, u32_load(in.w + i)));
}

SIMD_INLINE struct uniform_law_f32 load_narrow_law(const double *min, const double *max,
                                                   const struct float_format *format)
{
    double low[LANES32], high[LANES32];

    for (size_t i = 0; i < LANES32; i += LANES64) {
        struct uniform_bounds bounds =
            uniform_bounds_in_type(f64_load(min + i), f64_load(max + i), format);
        f64_store(low + i, bounds.min);
        f64_store(high + i, bounds.max);
    }
    return uniform_law_of_f32(f32_load_doubles(low), f32_load_doubles(high));
}

static void fill_varying(void *out, const struct block *block)
{
    const struct block in = *block;
    const struct float_format format = *dtype_format(in.sampler->dtype);
    const double *min = in.columns[UNIFORM_MIN].reals, *max = in.columns[UNIFORM_MAX].reals;

    for (size_t i = 0; in.b && i < in.count; i += LANES64) {
        struct uniform_law_f64 law = uniform_law_of_f64(f64_load(min + i), f64_load(max + i));
        f64_store((double *)out + i, uniform_value_f64(law, u64_load(in.b + i)));
    }
    for (size_t i = 0; in.w && i < in.count; i += LANES32) {
        struct uniform_law_f32 law = load_narrow_law(min + i, max + i, &format);
        f32_store((float *)out + i, uniform_value_f32(law, u32_load(in.w + i)));
    }
}

const struct schedule PER_BACKEND(uniform_schedule) = {
    .prepare = prepare,
    .fill = fill,
    .fill_varying = fill_varying,
};
