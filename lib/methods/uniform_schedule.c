/* Uniform values, with float32 on its own lanes and a short cut for [0, 1). */
#include "laws/uniform_law.h"
#include "methods/block_io.h"
#include "methods/schedules.h"
#include "methods/uniform_rules.h"

union prepared {
    struct uniform_law_f64 f64;
    struct uniform_law_f32 f32;
};

static void prepare(rngd_sampler *sampler)
{
    double min = uniform_bound_in_type(sampler->arguments[UNIFORM_MIN].value.real, sampler->dtype);
    double max = uniform_bound_in_type(sampler->arguments[UNIFORM_MAX].value.real, sampler->dtype);
    union prepared law;

    if (sampler->dtype == RNGD_FLOAT64)
        law.f64 = uniform_law_of_f64(f64_splat(min), f64_splat(max));
    else
        law.f32 = uniform_law_of_f32(f32_splat((float)min), f32_splat((float)max));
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
    for (size_t i = 0; in.b && i < in.count; i += LANES64)
        f64_store((double *)out + i, uniform_value_f64(law.f64, u64_load(in.b + i)));
    for (size_t i = 0; in.w && i < in.count; i += LANES32)
        f32_store((float *)out + i, uniform_value_f32(law.f32, u32_load(in.w + i)));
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
        struct uniform_law_f64 law = uniform_law_of_f64(f64_load(min + i), f64_load(max + i));
        f64_store((double *)out + i, uniform_value_f64(law, u64_load(in.b + i)));
    }
    for (size_t i = 0; in.w && i < in.count; i += LANES32) {
        struct uniform_law_f32 law = uniform_law_of_f32(load_narrow_bounds(min + i, &format),
                                                        load_narrow_bounds(max + i, &format));
        f32_store((float *)out + i, uniform_value_f32(law, u32_load(in.w + i)));
    }
}

const struct schedule PER_BACKEND(uniform_schedule) = {
    .prepare = prepare,
    .fill = fill,
    .fill_varying = fill_varying,
};
