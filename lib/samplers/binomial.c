/* Binomial counts. The rarer outcome is counted, so p <= 1/2 below. */
#include "compat/replays.h"
#include "math/exp.h"
#include "samplers/params.h"

struct trials {
    vi64 n;
    vi64 flipped; /* failures are being counted */
    vf64 real_n, p;
};

#include "samplers/counts.h"

SIMD_INLINE struct trials trials_of(vi64 n, vf64 p)
{
    vi64 flipped = (vi64)(p > 0.5);
    return (struct trials){n, flipped, f64_from_u64((vu64)n), f64_select(flipped, 1 - p, p)};
}

SIMD_INLINE struct trials fixed_trials(const rngd_sampler *sampler)
{
    return trials_of(i64_splat(sampler->arguments[BINOMIAL_N].value.integer),
                     f64_splat(sampler->arguments[BINOMIAL_P].value.real));
}

SIMD_INLINE struct trials load_trials(const struct block *block, size_t i)
{
    return trials_of(i64_load(block->columns[BINOMIAL_N].integers + i),
                     f64_load(block->columns[BINOMIAL_P].reals + i));
}

SIMD_INLINE struct trials gather_trials(const struct block *block, const uint16_t *list)
{
    return trials_of(i64_gather(block->columns[BINOMIAL_N].integers, list),
                     f64_gather(block->columns[BINOMIAL_P].reals, list));
}

/* k, or n - k where flipped. It wraps, since a lane that will be overwritten may hold any k. */
SIMD_INLINE vi64 successes(const struct trials *trials, vu64 k)
{
    vu64 flipped = (vu64)trials->flipped;
    return (vi64)((k ^ flipped) - flipped + ((vu64)trials->n & flipped));
}

SIMD_INLINE vf64 mean_count(const struct trials *trials)
{
    return trials->real_n * trials->p;
}

SIMD_INLINE struct masses first_mass(const struct trials *trials)
{
    vf64 n = trials->real_n, p = trials->p;
    return (struct masses){.mass = sampler_exp(n * sampler_log1p(-p)),
                           .trials_left = n,
                           .odds = p / (1 - p),
                           .trials_used = 1};
}

SIMD_INLINE struct hat hat_over(const struct trials *trials)
{
    return hat_of(trials->real_n, trials->p);
}

SIMD_INLINE vf64 log_mass(const struct trials *trials, const struct hat *hat, vf64 offset)
{
    (void)trials;
    return hat_log_mass(hat, offset);
}

static const struct method btrd = {
    .name = "btrd",
    .flags = METHOD_REJECTS,
    .unused_params = 1U << BINOMIAL_PARAM_DTYPE,
    .prepare = prepare_counts,
    .fill = fill_counts,
    .fill_varying = fill_varying_counts,
};

const struct rngd_distribution PER_BACKEND(distribution_binomial) = {
    .name = "binomial",
    .summary = "The number of successes in n independent trials, each with probability p",
    .aliases = {"rbinom"},
    .log_density = "x * log(p) + (n - x) * log(1 - p) - lgamma(x + 1) - lgamma(n - x + 1)",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[BINOMIAL_N] =
        {
            .name = "n",
            .summary = "The number of trials",
            .domain = INTEGERS(0, INT64_C(1) << 53, "a whole number from 0 to 2^53"),
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "20",
            .aliases = {"trials", "total_count", "size", "t"},
        },
    .params[BINOMIAL_P] =
        {
            .name = "p",
            .summary = "The probability of success in one trial",
            .domain = PROBABILITIES,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "0.3",
            .aliases = {"prob", "probs", "probability"},
        },
    .params[BINOMIAL_PARAM_DTYPE] =
        {
            .name = "param_dtype",
            .summary = "For method paddle only: the type of the tensors that hold n and p",
            .domain = {.kind = RNGD_PARAM_CHOICE, .text = "float32 or float64"},
            .fallback = {.integer = PARAMS_IN_FLOAT32},
            .fallback_text = "float32",
            .choices =
                (const char *const[]){
                    [PARAMS_IN_FLOAT32] = "float32", [PARAMS_IN_FLOAT64] = "float64", NULL},
        },
    .methods = METHODS(&btrd, &PER_BACKEND(paddle_binomial)),
};
