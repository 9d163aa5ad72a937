/* Normal values, by inversion: fma(std, z, mean), where z is the quantile of v. */
#include <stdalign.h>

#include "compat/methods.h"
#include "distribution.h"
#include "math/normal_quantile.h"
#include "samplers/params.h"

SIMD_INLINE void fill_f64(double *out, const struct block in, bool varies)
{
    vf64 mean = f64_splat(in.sampler->arguments[NORMAL_MEAN].value.real);
    vf64 std = f64_splat(in.sampler->arguments[NORMAL_STD].value.real);

    PER_BACKEND(normal_quantiles_of_bits)(out, in.b, in.half_step, in.count);
    if (!varies && mean[0] == 0 && std[0] == 1)
        return;
    for (size_t i = 0; i < in.count; i += LANES64) {
        if (varies) {
            mean = f64_load(in.columns[NORMAL_MEAN].reals + i);
            std = f64_load(in.columns[NORMAL_STD].reals + i);
        }
        f64_store(out + i, f64_fma(std, f64_load(out + i), mean));
    }
}

SIMD_INLINE void fill_f32(float *out, const struct block in, bool varies)
{
    alignas(64) float z[BLOCK_VALUES];
    vf32 mean = f32_splat((float)in.sampler->arguments[NORMAL_MEAN].value.real);
    vf32 std = f32_splat((float)in.sampler->arguments[NORMAL_STD].value.real);

    PER_BACKEND(normal_quantiles_f32)(z, in.w, in.count);
    for (size_t i = 0; i < in.count; i += LANES32) {
        if (varies) {
            mean = f32_load_doubles(in.columns[NORMAL_MEAN].reals + i);
            std = f32_load_doubles(in.columns[NORMAL_STD].reals + i);
        }
        f32_store(out + i, f32_fma(std, f32_load(z + i), mean));
    }
}

static void fill(void *out, const struct block *block)
{
    if (block->b)
        fill_f64(out, *block, false);
    else
        fill_f32(out, *block, false);
}

static void fill_varying(void *out, const struct block *block)
{
    if (block->b)
        fill_f64(out, *block, true);
    else
        fill_f32(out, *block, true);
}

static const struct method inverse = {
    .name = "inverse",
    .fill = fill,
    .fill_varying = fill_varying,
};

const struct rngd_distribution PER_BACKEND(distribution_normal) = {
    .name = "normal",
    .summary = "The bell curve, or Gaussian, with a given mean and standard deviation",
    .log_density = "0 - ((x - mean) / std)^2 / 2",
    .dtypes = FLOAT_DTYPES,
    .params[NORMAL_MEAN] =
        {
            .name = "mean",
            .summary = "The centre",
            .domain = FINITE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(0),
            .example = "0",
            .aliases = {"loc", "mu", "location"},
        },
    .params[NORMAL_STD] =
        {
            .name = "std",
            .summary = "The standard deviation",
            .domain = NONNEGATIVE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"scale", "sd", "sigma", "stddev", "stdev"},
        },
    .methods = {&inverse, &PER_BACKEND(box_muller), &PER_BACKEND(rocrand_normal)},
};
