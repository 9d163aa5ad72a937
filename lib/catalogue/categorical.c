/* An index chosen by weight. */
#include "methods/logit_shares.h"
#include "methods/weight_lists.h"
#include "recipes/categorical_recipe.h"

/* A fine guide pays only for a list that serves many values. Either finds the same ones. */
static struct categorical_layout layout_of(const rngd_sampler *sampler, uint64_t count)
{
    const struct weight_lists lists = weight_lists_of(sampler, CATEGORICAL_WEIGHTS);
    struct categorical_layout layout = {lists.count, lists.length, 1};

    if (lists.count == 1)
        layout.guide_bits = categorical_guide_bits(lists.length, CATEGORICAL_GUIDE_BITS_MIN);
    else if (count >= lists.count * lists.length)
        layout.guide_bits = categorical_guide_bits(lists.length, 1);
    return layout;
}

static size_t workspace_size(const rngd_sampler *sampler, uint64_t count)
{
    if (count == 0)
        return 0;

    const struct categorical_layout layout = layout_of(sampler, count);
    return sizeof layout + layout.lists * (layout.length * sizeof(uint64_t) +
                                           categorical_cells(&layout) * sizeof(uint32_t));
}

static rngd_status begin(rngd_draw *draw)
{
    const struct weight_lists lists = weight_lists_of(draw->sampler, CATEGORICAL_WEIGHTS);

    *(struct categorical_layout *)draw->workspace = layout_of(draw->sampler, draw->count);
    for (size_t i = 0; i < lists.count; i++) {
        const struct categorical_law law = categorical_law_of(draw->workspace, i);
        const double *list = lists.numbers + i * lists.length;

        categorical_set_up(law, lists.length,
                           lists.are_logits ? share_out_logits(law.last, list, lists.length)
                                            : share_out(law.last, list, lists.length));
    }
    return RNGD_OK;
}

static void choose_from_own_lists(int64_t *restrict out, const struct block *block)
{
    union scalar lists[BLOCK_VALUES];

    block_read_param(lists, block, weight_lists_of(block->sampler, CATEGORICAL_WEIGHTS).param,
                     block->count);
    for (size_t i = 0; i < block->count; i++)
        out[i] = categorical_value(categorical_law_of(block->workspace, lists[i].natural),
                                   block->b[i], block->b_is_word);
}

/* The recipe, a value at a time: a search gains nothing from lanes. */
static void kernel(void *restrict out, const struct block *block)
{
    const struct block in = *block;
    const struct categorical_layout *layout = in.workspace;
    const struct categorical_law law = categorical_law_of(layout, 0);

    if (layout->lists > 1) {
        choose_from_own_lists(out, block);
        return;
    }
    for (size_t i = 0; i < in.count; i++)
        ((int64_t *)out)[i] = categorical_value(law, in.b[i], in.b_is_word);
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    (void)params;
    return PER_BACKEND(weight_lists_check)(sampler, CATEGORICAL_WEIGHTS, error);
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
    .aliases = {"choice", "choices", "discrete"},
    .log_density = "log(weights[x])",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[CATEGORICAL_WEIGHTS] = {WEIGHTS_FIELDS, .example = "1,2,5",
                                    .summary =
                                        "One weight for each index; they need not add up to 1"},
    .params[CATEGORICAL_LOGITS] = {LOGITS_FIELDS},
    .methods = METHODS(&inverse),
};
