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

/* The parameter of values i onwards, or of a list's entries from i on. */
SIMD_INLINE vf64 param_of_entries(const struct real_param *param, const uint16_t *list, size_t i)
{
    return list ? real_param_listed(param, list + i) : real_param_at(param, i);
}

/*
 * Gives the scaled values whose shape was raised: those listed, or all if the list is NULL. The
 * power goes in as two square roots, one on each side of a large scale: by itself it may underflow
 * where the value does not.
 */
SIMD_INLINE void lower_shapes(double *values, const double *gammas, const struct block in,
                              const uint16_t *list, size_t count)
{
    const struct real_param alpha = real_param_of(&in, ALPHA), scale = real_param_of(&in, SCALE);
    alignas(64) uint64_t side[BLOCK_VALUES], unused[BLOCK_VALUES];

    side_words(side, unused, &in, list, count, 0);
    for (size_t i = 0; i < count; i += LANES64) {
        vf64 log_u = sampler_log(open_f64(u64_load(side + i), HALF_STEP));
        f64_store(values + i, 0.5 * log_u / param_of_entries(&alpha, list, i));
    }
    for (size_t i = 0; i < count; i += LANES64) {
        vf64 root = sampler_exp_anywhere(f64_load(values + i)), one = f64_splat(1);
        vf64 gamma = list ? f64_gather(gammas, list + i) : f64_load(gammas + i);
        vf64 factor = param_of_entries(&scale, list, i);
        f64_store(values + i,
                  (gamma * root) * (f64_max(factor, one) * root) * f64_min(factor, one));
    }
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    bool raised = in.sampler->arguments[ALPHA].value.real < 1,
         wide = in.sampler->dtype == RNGD_FLOAT64;
    double scale = raised ? 1 : in.sampler->arguments[SCALE].value.real;
    alignas(64) double gammas[BLOCK_VALUES], lowered[BLOCK_VALUES];

    PER_BACKEND(standard_gammas)(gammas, block, ALPHA, in.b);
    if (raised)
        lower_shapes(lowered, gammas, in, NULL, in.count);
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i, f64_load((raised ? lowered : gammas) + i) * scale, wide);
}

static void fill_varying(void *out, const struct block *block)
{
    const struct block in = *block;
    alignas(64) double gammas[BLOCK_VALUES], lowered[BLOCK_VALUES];
    uint16_t raised[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length = 0;

    PER_BACKEND(standard_gammas)(gammas, block, ALPHA, in.b);
    for (size_t i = 0; i < in.count; i += LANES64) {
        vi64 below_one = (vi64)(f64_load(in.columns[ALPHA].reals + i) < 1.0);
        length = worklist_add(raised, length, i, mask64_bits(below_one), LANES64);
    }
    length = worklist_close(raised, length, in.count);
    lower_shapes(lowered, gammas, in, raised, length);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(gammas + i, f64_load(gammas + i) * f64_load(in.columns[SCALE].reals + i));
    for (size_t i = 0; i < length; i += LANES64)
        f64_scatter(gammas, raised + i, f64_load(lowered + i));
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i, f64_load(gammas + i), in.sampler->dtype == RNGD_FLOAT64);
}

static const struct method marsaglia_tsang = {
    .name = "marsaglia-tsang",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .fill = fill,
    .fill_varying = fill_varying,
};

const struct rngd_distribution PER_BACKEND(distribution_gamma) = {
    .name = "gamma",
    .summary = "Positive, right-skewed values with mean alpha * scale",
    .aliases = {"rgamma", "gammavariate"},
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
    .methods = METHODS(&marsaglia_tsang),
};
