/* Gamma values. Below a shape of 1, they are those of alpha + 1 times U^(1 / alpha). */
#include <stdalign.h>

#include "math/exp.h"
#include "math/log.h"
#include "samplers/reals.h"
#include "samplers/side.h"
#include "samplers/standard_gamma.h"

enum {
    ALPHA,
    SCALE
};

static bool any_below_one(const struct real_param *alpha, size_t count)
{
    vi64 below = (vi64)(real_param_at(alpha, 0) < 1.0);

    for (size_t i = LANES64; alpha->column && i < count; i += LANES64)
        below |= (vi64)(f64_load(alpha->column + i) < 1.0);
    return mask64_any(below);
}

/*
 * The power goes in as two square roots, one on each side of a large scale: by itself it may
 * underflow where the value does not.
 */
static void lower_shapes(void *out, const double *gammas, const struct block in, bool wide)
{
    const struct real_param alpha = real_param_of(&in, ALPHA), scale = real_param_of(&in, SCALE);
    alignas(64) uint64_t side[BLOCK_VALUES], unused[BLOCK_VALUES];
    alignas(64) double log_roots[BLOCK_VALUES];

    side_words(side, unused, &in, NULL, in.count, 0);
    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 log_u = sampler_log(open_f64(u64_load(side + i), HALF_STEP));
        f64_store(log_roots + i, 0.5 * log_u / real_param_at(&alpha, i));
    }
    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 root = sampler_exp_anywhere(f64_load(log_roots + i)), one = f64_splat(1);
        vf64 gamma = f64_load(gammas + i), factor = real_param_at(&scale, i);
        vf64 lowered = (gamma * root) * (f64_max(factor, one) * root) * f64_min(factor, one);
        vi64 raised = (vi64)(real_param_at(&alpha, i) < 1.0);
        store_reals(out, i, f64_select(raised, lowered, gamma * factor), wide);
    }
}

static void fill(void *out, const struct block *block)
{
    const struct real_param alpha = real_param_of(block, ALPHA),
                            scale = real_param_of(block, SCALE);
    bool wide = block->sampler->dtype == RNGD_FLOAT64;
    alignas(64) double gammas[BLOCK_VALUES];

    PER_BACKEND(standard_gammas)(gammas, block, ALPHA, block->b);
    if (any_below_one(&alpha, block->count)) {
        lower_shapes(out, gammas, *block, wide);
        return;
    }
    for (size_t i = 0, count = block->count; i < count; i += LANES64)
        store_reals(out, i, f64_load(gammas + i) * real_param_at(&scale, i), wide);
}

static const struct method marsaglia_tsang = {
    .name = "marsaglia-tsang",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .fill = fill,
    .fill_varying = fill,
};

const struct rngd_distribution PER_BACKEND(distribution_gamma) = {
    .name = "gamma",
    .summary = "Positive, right-skewed values with mean alpha * scale",
    .log_density = "(alpha - 1) * log(x) - x / scale",
    .dtypes = FLOAT_DTYPES,
    .params[ALPHA] =
        {
            .name = "alpha",
            .summary = "The shape: larger values are more symmetric",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "2.5",
            .aliases = {"shape", "k", "a", "concentration"},
        },
    .params[SCALE] =
        {
            .name = "scale",
            .summary = "Multiplies every value; it is 1 over the rate",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_PER_VALUE,
            DEFAULT_REAL(1),
            .example = "1",
            .aliases = {"theta", "rate", "beta"},
        },
    .methods = {&marsaglia_tsang},
};
