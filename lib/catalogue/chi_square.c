/* The chi-square distribution. */
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/chi_square_recipe.h"

DEFINE_REAL_KERNEL(kernel, chi_square_recipe)

static const struct method marsaglia_tsang = {
    .name = "marsaglia-tsang",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .kernel = kernel,
    .schedule = &PER_BACKEND(chi_square_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_chi_square) = {
    .name = "chi-square",
    .summary = "The sum of the squares of df standard normal values",
    .aliases = {"chisquare", "chi2", "rchisq", "chi-squared", "chisq"},
    .log_density = "(df / 2 - 1) * log(x) - x / 2",
    .dtypes = FLOAT_DTYPES,
    .params[CHI_SQUARE_DF] =
        {
            .name = "df",
            .summary = "The degrees of freedom, which need not be whole",
            .domain = POSITIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "4",
            .aliases = {"k", "nu", "dof", "n"},
        },
    .methods = METHODS(&marsaglia_tsang),
};
