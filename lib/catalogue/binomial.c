/* The binomial distribution. */
#include "compat/replays.h"
#include "laws/count_law.h"
#include "methods/law_kernel.h"
#include "methods/schedules.h"

static vi64 value_of(const struct inputs *in)
{
    struct count_law law =
        binomial_law_of(integer_input(in, BINOMIAL_N), real_input(in, BINOMIAL_P));
    return count_value(&law, in->bits.b, in->side);
}

DEFINE_INTEGER_KERNEL(kernel, value_of)

static const struct method btrd = {
    .name = "btrd",
    .flags = METHOD_REJECTS,
    .unused_params = 1U << BINOMIAL_PARAM_DTYPE,
    .kernel = kernel,
    .schedule = &PER_BACKEND(binomial_schedule),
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
