/* The inputs of a choice by weight. The law's arrays are the draw's workspace. */
#ifndef RNGD_RECIPES_CATEGORICAL_RECIPE_H
#define RNGD_RECIPES_CATEGORICAL_RECIPE_H

#include "laws/categorical_law.h"
#include "recipes/inputs.h"

enum {
    CATEGORICAL_WEIGHTS,
    CATEGORICAL_LOGITS
};

/* The workspace is this, every list's `last`, and then every list's guide. */
struct categorical_layout {
    size_t lists, length;
    uint64_t guide_bits;
};

SIMD_INLINE size_t categorical_cells(const struct categorical_layout *layout)
{
    return ((size_t)1 << layout->guide_bits) + 1;
}

SIMD_INLINE struct categorical_law categorical_law_of(const void *workspace, size_t list)
{
    struct categorical_layout *layout = (struct categorical_layout *)workspace;
    uint64_t *lasts = (uint64_t *)(layout + 1);
    uint32_t *guides = (uint32_t *)(lasts + layout->lists * layout->length);

    return (struct categorical_law){lasts + list * layout->length,
                                    guides + list * categorical_cells(layout),
                                    (unsigned)layout->guide_bits};
}

/* A list's input is its number, and 0 if it was not given. */
SIMD_INLINE vi64 categorical_recipe(const struct inputs *in)
{
    vi64 list = integer_input(in, CATEGORICAL_WEIGHTS) | integer_input(in, CATEGORICAL_LOGITS);
    vi64 index = list;

    EACH_LANE (lane, LANES64)
        index[lane] = categorical_value(categorical_law_of(in->workspace, (size_t)list[lane]),
                                        in->bits.b[lane], in->bits.is_word);
    return index;
}

#endif
