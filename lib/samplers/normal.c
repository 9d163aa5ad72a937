/* Normal values, by inversion: fma(std, z, mean), where z is the quantile of v. */
#include "samplers/normal.h"

#include "compat/replays.h"
#include "math/normal_quantile.h"

static bool is_standard(const rngd_sampler *sampler)
{
    return !sampler->varies && sampler->arguments[NORMAL_MEAN].value.real == 0 &&
           sampler->arguments[NORMAL_STD].value.real == 1;
}

static void fill(void *out, const struct block *block)
{
    if (block->b)
        PER_BACKEND(normal_quantiles_of_bits)(out, block->b, block->half_step, block->count);
    else
        PER_BACKEND(normal_quantiles_f32)(out, block->w, block->count);

    if (is_standard(block->sampler))
        return;
    if (block->b)
        scale_normals_f64(out, out, *block);
    else
        scale_normals_f32(out, out, *block);
}

static const struct method inverse = {.name = "inverse", .fill = fill, .fill_varying = fill};

const struct rngd_distribution PER_BACKEND(distribution_normal) = {
    .name = "normal",
    .summary = "The bell curve, or Gaussian, with a given mean and standard deviation",
    .aliases = {"gaussian", "gauss", "randn", "rnorm", "standard-normal"},
    .log_density = NORMAL_LOG_DENSITY,
    .dtypes = FLOAT_DTYPES,
    .params[NORMAL_MEAN] = {NORMAL_MEAN_FIELDS, .summary = "The centre"},
    .params[NORMAL_STD] = {NORMAL_STD_FIELDS, .domain = NONNEGATIVE_REALS,
                           .summary = "The standard deviation"},
    .methods = METHODS(&inverse, &PER_BACKEND(box_muller), &PER_BACKEND(rocrand_normal)),
};
