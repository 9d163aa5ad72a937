/* The multinomial distribution. */
#include "laws/categorical_law.h"
#include "methods/schedules.h"
#include "methods/vector_kernel.h"
#include "methods/weight_lists.h"
#include "recipes/binomial_recipe.h"
#include "recipes/multinomial_recipe.h"

static void kernel(void *out, const struct block *block)
{
    for (size_t first = 0; first < block->count; first += block->sampler->width) {
        const struct vector_place place = {block, first};
        const struct vector_inputs in = vector_inputs_at(&place);

        for (size_t k = 0; k < in.bits.width; k++)
            ((int64_t *)out)[first + k] = multinomial_recipe(&in, k);
    }
}

/* Sets the chance of each split in a range of 2 span weights, and gives the range's weight. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree, which has at most 24 levels
static double weigh(double *chances, const double *weights, size_t count, size_t span, double scale)
{
    if (count == 1)
        return fabs(weights[0]) * scale; /* as -0 would be read as a side */
    while (span >= count)
        span /= 2;

    double lower = weigh(chances, weights, span, span, scale);
    double upper = weigh(chances + span, weights + span, count - span, span, scale);
    double total = lower + upper;

    chances[span] = total == 0 ? 0 : (lower < upper ? -lower : upper) / total;
    return total;
}

static size_t set_up_size(const rngd_sampler *sampler)
{
    return sampler->arguments[MULTINOMIAL_WEIGHTS].count * sizeof(double);
}

static rngd_status set_up(rngd_sampler *sampler, rngd_error **error)
{
    const struct weight_lists lists = weight_lists_of(sampler, MULTINOMIAL_WEIGHTS);
    rngd_status status = PER_BACKEND(weight_lists_check)(sampler, MULTINOMIAL_WEIGHTS, error);

    if (status == RNGD_OK)
        status = sampler_new_table(sampler, set_up_size(sampler), error);
    for (size_t i = 0; status == RNGD_OK && i < lists.count; i++) {
        const double *weights = lists.numbers + i * lists.length;
        weigh((double *)sampler->table + i * lists.length, weights, lists.length,
              multinomial_top_span(lists.length),
              scale_for_sum(weights[heaviest_of(weights, lists.length)]));
    }
    return status;
}

static const struct method halving = {
    .name = "halving",
    .flags = METHOD_REJECTS,
    .set_up_size = set_up_size,
    .set_up = set_up,
    .kernel = kernel,
    .schedule = &PER_BACKEND(multinomial_schedule),
};

const struct rngd_distribution PER_BACKEND(distribution_multinomial) = {
    .name = "multinomial",
    .summary = "Vectors of how often each index comes in n draws of categorical",
    .aliases = {"rmultinom"},
    .log_density = "x * log(weights[0]) + (n - x) * log(sum(weights) - weights[0]) - lgamma(x + 1) "
                   "- lgamma(n - x + 1)",
    .flags = RNGD_DISTRIBUTION_VECTORS,
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[MULTINOMIAL_WEIGHTS] =
        {
            .name = "weights",
            .summary = "One weight for each count; they need not add up to 1",
            .domain = NONNEGATIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_LIST,
            .example = "1,2,5",
            .aliases = {"p", "pvals", "probs", "prob", "probabilities", "w"},
        },
    .params[MULTINOMIAL_N] =
        {
            .name = "n",
            .summary = "The number of trials, which the counts add up to",
            .domain = BINOMIAL_N_DOMAIN,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "20",
            .aliases = {"trials", "total_count", "size"},
        },
    .methods = METHODS(&halving),
};
