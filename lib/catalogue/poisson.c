/* The Poisson distribution. */
#include "laws/count_law.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"

static vi64 value_of(const struct inputs *in)
{
    struct count_law law = poisson_law_of(real_input(in, POISSON_LAMBDA));
    return count_value(&law, in->bits.b, in->side);
}

DEFINE_INTEGER_KERNEL(kernel, value_of)

static const struct method btrd = {
    .name = "btrd",
    .flags = METHOD_REJECTS,
    .kernel = kernel,
    .schedule = &PER_BACKEND(poisson_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_poisson) = {
    .name = "poisson",
    .summary = "The number of independent events in a span where lambda are expected",
    .aliases = {"rpois"},
    .log_density = "x * log(lambda) - lgamma(x + 1)",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[POISSON_LAMBDA] =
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
