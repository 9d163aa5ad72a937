/* The negative binomial distribution. */
#include "base/error.h"
#include "base/wording.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/negative_binomial_recipe.h"

DEFINE_INTEGER_KERNEL(kernel, negative_binomial_recipe)

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    double n = params[NEGATIVE_BINOMIAL_N].real, p = params[NEGATIVE_BINOMIAL_P].real;

    (void)sampler;
    if (negative_binomial_reach(f64_splat(n), f64_splat(p))[0] <= NEGATIVE_BINOMIAL_MEAN_MAX)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "p",
                "with n %s and p %s the counts could pass 2^52; raise p, or lower n",
                phrase_of_real(n).text, phrase_of_real(p).text);
}

static const struct method gamma_poisson = {
    .name = "gamma-poisson",
    .flags = METHOD_REJECTS,
    .check = check,
    .kernel = kernel,
    .schedule = &PER_BACKEND(negative_binomial_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_negative_binomial) = {
    .name = "negative-binomial",
    .summary = "The number of failures before the nth success",
    .aliases = {"nbinom", "rnbinom", "negbin", "pascal"},
    .log_density = "lgamma(x + n) - lgamma(x + 1) + x * log(1 - p)",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[NEGATIVE_BINOMIAL_N] =
        {
            .name = "n",
            .summary = "The number of successes, which need not be whole",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "5",
            .aliases = {"size", "r", "k", "total_count", "successes"},
        },
    .params[NEGATIVE_BINOMIAL_P] =
        {
            .name = "p",
            .summary = "The probability of success in one trial",
            .domain = REALS(DBL_TRUE_MIN, 1, "a number above 0, and at most 1"),
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "0.4",
            .aliases = {"prob", "probs", "probability"},
        },
    .methods = METHODS(&gamma_poisson),
};
