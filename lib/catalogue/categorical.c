/* An index chosen by weight. The law's arrays are the draw's workspace. */
#include "base/error.h"
#include "core/distribution.h"
#include "laws/categorical_law.h"

enum {
    WEIGHTS
};

static size_t workspace_size(const rngd_sampler *sampler, uint64_t count)
{
    uint64_t weights = sampler->arguments[WEIGHTS].count;
    uint64_t cells = (UINT64_C(1) << categorical_guide_bits(weights)) + 1;
    uint64_t size = weights * sizeof(uint64_t) + cells * sizeof(uint32_t);

    return count == 0 ? 0 : size < SIZE_MAX / 2 ? size : SIZE_MAX / 2;
}

static struct categorical_law law_in(void *workspace, const rngd_sampler *sampler)
{
    size_t weights = sampler->arguments[WEIGHTS].count;
    void *guide = (uint64_t *)workspace + weights;
    return (struct categorical_law){workspace, guide, categorical_guide_bits(weights)};
}

static rngd_status begin(rngd_draw *draw)
{
    const struct argument *weights = &draw->sampler->arguments[WEIGHTS];

    categorical_set_up(law_in(draw->workspace, draw->sampler), argument_elements(weights),
                       weights->count);
    return RNGD_OK;
}

static void kernel(void *restrict out, const struct block *block)
{
    const struct block in = *block;
    const struct categorical_law law = law_in(in.workspace, in.sampler);

    for (size_t i = 0; i < in.count; i++)
        ((int64_t *)out)[i] = categorical_value(law, in.b[i], in.b_is_word);
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    const struct argument *argument = &sampler->arguments[WEIGHTS];
    const double *weights = argument_elements(argument);

    (void)params;
    if ((uint64_t)argument->count >> 32)
        return fail(error, RNGD_ELIMIT, "weights", "weights must be fewer than 2^32; got %zu",
                    argument->count);
    for (size_t k = 0; k < argument->count; k++) {
        if (weights[k] > 0)
            return RNGD_OK;
    }
    return fail(error, RNGD_EINVAL, "weights", "weights must include one above 0; got %s",
                argument->count ? "only zeros" : "an empty list");
}

static const struct method inverse = {
    .name = "inverse",
    .check = check,
    .kernel = kernel,
    .workspace_size = workspace_size,
    .begin = begin,
};

const struct rngd_distribution PER_BACKEND(distribution_categorical) = {
    .name = "categorical",
    .summary = "An index from 0, chosen with a probability in proportion to its weight",
    .aliases = {"choice", "choices", "multinomial", "discrete"},
    .log_density = "log(weights[x])",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[WEIGHTS] =
        {
            .name = "weights",
            .summary = "One weight for each index; they need not add up to 1",
            .domain = NONNEGATIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_LIST,
            .example = "1,2,5",
            .aliases = {"p", "probs", "prob", "probabilities", "pvals", "w"},
        },
    .methods = METHODS(&inverse),
};
