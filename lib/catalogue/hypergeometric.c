/* The hypergeometric distribution. */
#include <inttypes.h>

#include "base/error.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"
#include "recipes/hypergeometric_recipe.h"

DEFINE_INTEGER_KERNEL(kernel, hypergeometric_recipe)

#define ITEMS_DOMAIN INTEGERS(0, NARROW_INTEGER_MAX, "a whole number from 0 to 2^53")

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    int64_t total = params[HYPERGEOMETRIC_NGOOD].integer + params[HYPERGEOMETRIC_NBAD].integer;
    int64_t sample = params[HYPERGEOMETRIC_NSAMPLE].integer;

    (void)sampler;
    if (total > NARROW_INTEGER_MAX)
        return fail(error, RNGD_EINVAL, "nbad", "ngood + nbad must be at most 2^53; got %" PRId64,
                    total);
    if (sample > total)
        return fail(error, RNGD_EINVAL, "nsample",
                    "nsample must be at most ngood + nbad, which is %" PRId64 "; got %" PRId64,
                    total, sample);
    return RNGD_OK;
}

static const struct method ratio_of_uniforms = {
    .name = "ratio-of-uniforms",
    .flags = METHOD_REJECTS,
    .check = check,
    .kernel = kernel,
    .schedule = &PER_BACKEND(hypergeometric_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_hypergeometric) = {
    .name = "hypergeometric",
    .summary = "The number of good items in a sample taken without replacement",
    .aliases = {"hypergeom", "rhyper"},
    .log_density = "0 - lgamma(x + 1) - lgamma(ngood - x + 1) - lgamma(nsample - x + 1) - "
                   "lgamma(nbad - nsample + x + 1)",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[HYPERGEOMETRIC_NGOOD] =
        {
            .name = "ngood",
            .summary = "The number of good items",
            .domain = ITEMS_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "50",
            .aliases = {"good", "m", "white", "successes"},
        },
    .params[HYPERGEOMETRIC_NBAD] =
        {
            .name = "nbad",
            .summary = "The number of other items",
            .domain = ITEMS_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "70",
            .aliases = {"bad", "black", "failures"},
        },
    .params[HYPERGEOMETRIC_NSAMPLE] =
        {
            .name = "nsample",
            .summary = "The number of items taken",
            .domain = ITEMS_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "30",
            .aliases = {"sample", "k", "draws"},
        },
    .methods = METHODS(&ratio_of_uniforms),
};
