/* Poisson counts, drawn as the limit of binomial ones: p goes to 0, and n p to lambda. */
#include "math/exp.h"

enum {
    LAMBDA
};

struct trials {
    vf64 lambda;
};

#include "samplers/counts.h"

SIMD_INLINE struct trials fixed_trials(const rngd_sampler *sampler)
{
    return (struct trials){f64_splat(sampler->arguments[LAMBDA].value.real)};
}

SIMD_INLINE struct trials load_trials(const struct block *block, size_t i)
{
    return (struct trials){f64_load(block->columns[LAMBDA].reals + i)};
}

SIMD_INLINE struct trials gather_trials(const struct block *block, const uint16_t *list)
{
    return (struct trials){f64_gather(block->columns[LAMBDA].reals, list)};
}

SIMD_INLINE vf64 mean_count(const struct trials *trials)
{
    return trials->lambda;
}

SIMD_INLINE vi64 successes(const struct trials *trials, vu64 k)
{
    (void)trials;
    return (vi64)k;
}

SIMD_INLINE struct masses first_mass(const struct trials *trials)
{
    return (struct masses){
        .mass = sampler_exp(-trials->lambda), .trials_left = f64_splat(1), .odds = trials->lambda};
}

SIMD_INLINE struct hat hat_over(const struct trials *trials)
{
    return poisson_hat_of(trials->lambda);
}

SIMD_INLINE vf64 log_mass(const struct trials *trials, const struct hat *hat, vf64 offset)
{
    return poisson_log_mass(hat, trials->lambda, offset);
}

static const struct method btrd = {
    .name = "btrd",
    .flags = METHOD_REJECTS,
    .prepare = prepare_counts,
    .fill = fill_counts,
    .fill_varying = fill_varying_counts,
};

const struct rngd_distribution PER_BACKEND(distribution_poisson) = {
    .name = "poisson",
    .summary = "The number of independent events in a span where lambda are expected",
    .aliases = {"rpois"},
    .log_density = "x * log(lambda) - lgamma(x + 1)",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[LAMBDA] =
        {
            .name = "lambda",
            .summary = "The mean, which is also the variance",
            .domain = REALS(0, 0x1p52, "a number from 0 to 2^52"),
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "4",
            .aliases = {"lam", "mu", "mean", "rate"},
        },
    .methods = METHODS(&btrd),
};
