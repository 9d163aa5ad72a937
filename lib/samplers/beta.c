/*
 * Beta values, as X / (X + Y). X and Y are gammas, or where alpha + beta <= 1, powers of uniforms.
 *
 * A shape below 1 is raised by 1, and its gamma owes a factor U^(1 / shape). Only the ratio of the
 * two factors matters. Its logarithm is a difference of exponentials, which is itself exponential
 * on each side of 0. So one uniform gives it by inversion, and only one gamma is lowered: the sum
 * is never 0, however small the shapes.
 */
#include <stdalign.h>

#include "math/exp.h"
#include "math/log.h"
#include "samplers/reals.h"
#include "samplers/side.h"
#include "samplers/standard_gamma.h"

enum {
    ALPHA,
    BETA
};

/* The probabilities that X, and that Y, is the one lowered. Both are 0 if neither is. */
struct odds {
    vf64 x, y;
};

SIMD_INLINE struct odds odds_of(vf64 alpha, vf64 beta)
{
    vi64 x_raised = (vi64)(alpha < 1.0), y_raised = (vi64)(beta < 1.0);
    vf64 zero = f64_splat(0), one = f64_splat(1), sum = alpha + beta;

    return (struct odds){f64_select(x_raised, f64_select(y_raised, beta / sum, one), zero),
                         f64_select(y_raised, f64_select(x_raised, alpha / sum, one), zero)};
}

static void lower_shapes(double *x, double *y, const uint64_t *bits, const struct block in)
{
    const struct real_param alphas = real_param_of(&in, ALPHA), betas = real_param_of(&in, BETA);
    alignas(64) double log_ratios[BLOCK_VALUES]; /* of X's factor to Y's */
    alignas(64) double shapes[BLOCK_VALUES];     /* of the one lowered, negative for X */
    struct odds odds = odds_of(real_param_at(&alphas, 0), real_param_at(&betas, 0));

    if (!in.columns && odds.x[0] == 0 && odds.y[0] == 0)
        return;
    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 alpha = real_param_at(&alphas, i), beta = real_param_at(&betas, i);
        if (in.columns)
            odds = odds_of(alpha, beta);

        vf64 u = open_f64(u64_load(bits + i), HALF_STEP);
        vi64 lowers_y = (vi64)(u < odds.y), lowers_x = ~lowers_y & (vi64)(odds.x > 0.0);
        vf64 share = f64_select(lowers_y, u, 1 - u) / f64_select(lowers_y, odds.y, odds.x);
        f64_store(log_ratios + i, f64_select(lowers_x | lowers_y, share, f64_splat(1)));
        f64_store(shapes + i, f64_select(lowers_y, beta, -alpha));
    }
    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(log_ratios + i,
                  f64_abs(sampler_log(f64_load(log_ratios + i))) / f64_load(shapes + i));
    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 log_ratio = f64_load(log_ratios + i), one = f64_splat(1);
        vf64 factor = sampler_exp_anywhere(-f64_abs(log_ratio));
        vi64 lowers_y = (vi64)(log_ratio > 0.0);
        f64_store(x + i, f64_load(x + i) * f64_select(lowers_y, one, factor));
        f64_store(y + i, f64_load(y + i) * f64_select(lowers_y, factor, one));
    }
}

/* x / (x + y), through the smaller share so that values near 1 round properly. */
SIMD_INLINE vf64 share_of(vf64 x, vf64 y)
{
    vi64 below_half = (vi64)(x < y);
    vf64 smaller = f64_select(below_half, x, y);

    /* Halving is exact where the sum could overflow. */
    vf64 shrink = f64_select((vi64)(smaller > 1.0), f64_splat(0.5), f64_splat(1));
    vf64 share = smaller * shrink / (x * shrink + y * shrink);
    return f64_select(below_half, share, 1 - share);
}

/* Not inlined, so that its arrays and by_powers()'s are never on the stack together. */
__attribute__((noinline)) static void by_gammas(double *x, const struct block *block)
{
    alignas(64) uint64_t ratio_bits[BLOCK_VALUES], y_bits[BLOCK_VALUES];
    alignas(64) double y[BLOCK_VALUES];

    side_words(ratio_bits, y_bits, block, NULL, block->count, 0);
    PER_BACKEND(standard_gammas)(x, block, ALPHA, block->b);
    PER_BACKEND(standard_gammas)(y, block, BETA, y_bits);
    lower_shapes(x, y, ratio_bits, *block);
    for (size_t i = 0, count = block->count; i < count; i += LANES64)
        f64_store(x + i, share_of(f64_load(x + i), f64_load(y + i)));
}

/* One try of each listed value: ln(X / Y), and the logarithm of the greater of the two. */
static void propose_powers(double *log_ratios, double *log_greater, const struct block in,
                           const uint16_t *list, size_t length, uint64_t attempt)
{
    const struct real_param alphas = real_param_of(&in, ALPHA), betas = real_param_of(&in, BETA);
    alignas(64) uint64_t u[BLOCK_VALUES], v[BLOCK_VALUES];

    side_words(u, v, &in, list, length, attempt);
    for (size_t i = 0; i < length; i += LANES64)
        f64_store(log_ratios + i, sampler_log(open_f64(u64_load(u + i), HALF_STEP)));
    for (size_t i = 0; i < length; i += LANES64)
        f64_store(log_greater + i, sampler_log(open_f64(u64_load(v + i), HALF_STEP)));
    for (size_t i = 0; i < length; i += LANES64) {
        vf64 alpha = real_param_listed(&alphas, list + i),
             beta = real_param_listed(&betas, list + i);

        /* Dividing by the smaller shape last keeps two overflows from meeting as NaN. */
        vf64 smaller = f64_min(alpha, beta);
        vf64 x = f64_load(log_ratios + i) * (smaller / alpha),
             y = f64_load(log_greater + i) * (smaller / beta);
        f64_store(log_ratios + i, (x - y) / smaller);
        f64_store(log_greater + i, f64_max(x, y) / smaller);
    }
}

/* Joehnk's method: X = U^(1 / alpha) and Y = V^(1 / beta), until X + Y <= 1. */
__attribute__((noinline)) static void by_powers(double *out, const struct block *block,
                                                uint16_t *list, size_t length)
{
    alignas(64) double log_ratios[BLOCK_VALUES], greater[BLOCK_VALUES], ratios[BLOCK_VALUES];
    uint16_t failed[BLOCK_VALUES + WORKLIST_SLACK];

    for (uint64_t attempt = 0; length > 0 && attempt < ATTEMPTS_MAX; attempt++) {
        size_t failures = 0;

        propose_powers(log_ratios, greater, *block, list, length, attempt);
        for (size_t i = 0; i < length; i += LANES64)
            f64_store(ratios + i, sampler_exp_anywhere(-f64_abs(f64_load(log_ratios + i))));
        for (size_t i = 0; i < length; i += LANES64)
            f64_store(greater + i, sampler_exp(f64_max(f64_load(greater + i), f64_splat(-1))));
        for (size_t i = 0; i < length; i += LANES64) {
            vf64 ratio = f64_load(ratios + i), share = ratio / (1 + ratio);
            vi64 outside = (vi64)(f64_load(greater + i) * (1 + ratio) > 1.0);

            f64_scatter(out, list + i,
                        f64_select((vi64)(f64_load(log_ratios + i) < 0.0), share, 1 - share));
            failures = worklist_add(failed, failures, i, mask64_bits(outside), LANES64);
        }
        failures = worklist_close(failed, failures, length);
        for (size_t i = 0; i < failures; i++)
            list[i] = list[failed[i]];
        length = worklist_close(list, failures, block->count);
    }
}

static void fill(void *out, const struct block *block)
{
    const struct real_param alphas = real_param_of(block, ALPHA),
                            betas = real_param_of(block, BETA);
    alignas(64) double values[BLOCK_VALUES];
    uint16_t small[BLOCK_VALUES + WORKLIST_SLACK];
    size_t count = block->count, length = 0;

    for (size_t i = 0; i < count; i += LANES64) {
        vi64 suits_powers = (vi64)(real_param_at(&alphas, i) + real_param_at(&betas, i) <= 1.0);
        length = worklist_add(small, length, i, mask64_bits(suits_powers), LANES64);
        f64_store(values + i, f64_splat(0));
    }
    length = worklist_close(small, length, count);
    if (length < count)
        by_gammas(values, block);
    by_powers(values, block, small, length);
    for (size_t i = 0; i < count; i += LANES64)
        store_reals(out, i, f64_load(values + i), block->sampler->dtype == RNGD_FLOAT64);
}

static const struct method gamma_ratio = {
    .name = "gamma-ratio",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .fill = fill,
    .fill_varying = fill,
};

const struct rngd_distribution PER_BACKEND(distribution_beta) = {
    .name = "beta",
    .summary = "Values from 0 to 1, with mean alpha / (alpha + beta)",
    .aliases = {"rbeta", "betavariate"},
    .log_density = "(alpha - 1) * log(x) + (beta - 1) * log(1 - x)",
    .dtypes = FLOAT_DTYPES,
    .params[ALPHA] =
        {
            .name = "alpha",
            .summary = "The first shape, which pulls values towards 1",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "2",
            .aliases = {"a", "shape1", "concentration1"},
        },
    .params[BETA] =
        {
            .name = "beta",
            .summary = "The second shape, which pulls values towards 0",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "5",
            .aliases = {"b", "shape2", "concentration0"},
        },
    .methods = METHODS(&gamma_ratio),
};
