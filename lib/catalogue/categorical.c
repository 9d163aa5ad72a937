/* An index chosen by weight. The law's arrays are the draw's workspace. */
#include "laws/categorical_law.h"
#include "methods/logit_shares.h"
#include "methods/weight_lists.h"

enum {
    WEIGHTS,
    LOGITS
};

/* The workspace is this, every list's `last`, and then every list's guide. */
struct layout {
    struct weight_lists lists;
    uint64_t guide_bits;
};

/* A fine guide pays only for a list that serves many values. Either finds the same ones. */
static struct layout layout_of(const rngd_sampler *sampler, uint64_t count)
{
    struct layout layout = {weight_lists_of(sampler, WEIGHTS), 1};
    const struct weight_lists *lists = &layout.lists;

    if (lists->count == 1)
        layout.guide_bits = categorical_guide_bits(lists->length, CATEGORICAL_GUIDE_BITS_MIN);
    else if (count >= lists->count * lists->length)
        layout.guide_bits = categorical_guide_bits(lists->length, 1);
    return layout;
}

static size_t cells_of(const struct layout *layout)
{
    return ((size_t)1 << layout->guide_bits) + 1;
}

static size_t workspace_size(const rngd_sampler *sampler, uint64_t count)
{
    if (count == 0)
        return 0;

    const struct layout layout = layout_of(sampler, count);
    return sizeof layout + layout.lists.count * (layout.lists.length * sizeof(uint64_t) +
                                                 cells_of(&layout) * sizeof(uint32_t));
}

static struct categorical_law law_of_list(struct layout *layout, size_t list)
{
    uint64_t *lasts = (uint64_t *)(layout + 1);
    uint32_t *guides = (uint32_t *)(lasts + layout->lists.count * layout->lists.length);

    return (struct categorical_law){lasts + list * layout->lists.length,
                                    guides + list * cells_of(layout), (unsigned)layout->guide_bits};
}

static rngd_status begin(rngd_draw *draw)
{
    struct layout *layout = draw->workspace;
    const struct weight_lists *lists = &layout->lists;

    *layout = layout_of(draw->sampler, draw->count);
    for (size_t i = 0; i < lists->count; i++) {
        const struct categorical_law law = law_of_list(layout, i);
        const double *list = lists->numbers + i * lists->length;

        categorical_set_up(law, lists->length,
                           lists->are_logits ? share_out_logits(law.last, list, lists->length)
                                             : share_out(law.last, list, lists->length));
    }
    return RNGD_OK;
}

static void choose_from_own_lists(int64_t *restrict out, const struct block *block)
{
    struct layout *layout = block->workspace;
    union scalar lists[BLOCK_VALUES];

    block_read_param(lists, block, layout->lists.param, block->count);
    for (size_t i = 0; i < block->count; i++)
        out[i] =
            categorical_value(law_of_list(layout, lists[i].natural), block->b[i], block->b_is_word);
}

static void kernel(void *restrict out, const struct block *block)
{
    const struct block in = *block;
    struct layout *layout = in.workspace;
    const struct categorical_law law = law_of_list(layout, 0);

    if (layout->lists.count > 1) {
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
    return PER_BACKEND(weight_lists_check)(sampler, WEIGHTS, error);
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
    .params[WEIGHTS] = {WEIGHTS_FIELDS, .example = "1,2,5",
                        .summary = "One weight for each index; they need not add up to 1"},
    .params[LOGITS] = {LOGITS_FIELDS},
    .methods = METHODS(&inverse),
};
