/* Lognormal values, by inversion: exp(fma(sigma, z, mu)), where z is the normal quantile of v. */
#include <stdalign.h>

#include "math/exp.h"
#include "math/normal_quantile.h"
#include "samplers/reals.h"

enum {
    MU,
    SIGMA
};

SIMD_INLINE void exponentiate(void *out, const double *z, const struct block in, bool wide)
{
    const struct real_param mu = real_param_of(&in, MU), sigma = real_param_of(&in, SIGMA);

    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 x = f64_fma(real_param_at(&sigma, i), f64_load(z + i), real_param_at(&mu, i));
        store_reals(out, i, sampler_exp_anywhere(x), wide);
    }
}

static void fill(void *out, const struct block *block)
{
    alignas(64) double z[BLOCK_VALUES];

    if (block->b) {
        PER_BACKEND(normal_quantiles_of_bits)(z, block->b, block->half_step, block->count);
        exponentiate(out, z, *block, true);
    } else {
        alignas(64) float narrow[BLOCK_VALUES];
        PER_BACKEND(normal_quantiles_f32)(narrow, block->w, block->count);
        for (size_t i = 0; i < block->count; i += LANES64)
            f64_store(z + i, f64_load_floats(narrow + i));
        exponentiate(out, z, *block, false);
    }
}

static const struct method inverse = {.name = "inverse", .fill = fill, .fill_varying = fill};

const struct rngd_distribution PER_BACKEND(distribution_lognormal) = {
    .name = "lognormal",
    .summary = "Positive values whose logarithm is normal, with mean mu and deviation sigma",
    .aliases = {"rlnorm", "lognormvariate"},
    .log_density = "0 - log(x) - ((log(x) - mu) / sigma)^2 / 2",
    .dtypes = FLOAT_DTYPES,
    .params[MU] =
        {
            .name = "mu",
            .summary = "The mean of the logarithm, so the median is exp(mu)",
            .domain = FINITE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(0),
            .example = "0",
            .aliases = {"mean", "meanlog", "loc", "m", "scale"},
        },
    .params[SIGMA] =
        {
            .name = "sigma",
            .summary = "The standard deviation of the logarithm",
            .domain = NONNEGATIVE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "0.5",
            .aliases = {"std", "sd", "sdlog", "stddev", "s"},
        },
    .methods = METHODS(&inverse),
};
