/* Exponential values, by inversion. v is open and 1 - v exact, so both tails keep their digits. */
#include "math/log.h"
#include "samplers/reals.h"

enum {
    SCALE
};

SIMD_INLINE void fill_as(void *out, const struct block in, bool wide)
{
    const struct real_param scale = real_param_of(&in, SCALE);

    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 v = wide ? open_f64(u64_load(in.b + i), in.half_step) : open_f64_from_words(in.w + i);
        store_reals(out, i, real_param_at(&scale, i) * -sampler_log(1 - v), wide);
    }
}

static void fill(void *out, const struct block *block)
{
    if (block->b)
        fill_as(out, *block, true);
    else
        fill_as(out, *block, false);
}

static const struct method inverse = {.name = "inverse", .fill = fill, .fill_varying = fill};

const struct rngd_distribution PER_BACKEND(distribution_exponential) = {
    .name = "exponential",
    .summary = "The wait for an event that comes at a steady rate, with mean scale",
    .aliases = {"rexp", "expovariate"},
    .log_density = "0 - x / scale",
    .dtypes = FLOAT_DTYPES,
    .params[SCALE] =
        {
            .name = "scale",
            .summary = "The mean, which is 1 over the rate",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"mean", "beta", "theta", "mu", "rate", "lambda"},
        },
    .methods = METHODS(&inverse),
};
