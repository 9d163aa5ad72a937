/* Whole numbers from min to max. */
#include "methods/bounded.h"
#include "methods/schedules.h"
#include "recipes/integers_recipe.h"

SIMD_INLINE struct integers_law fixed_law(const void *law, size_t i)
{
    (void)i;
    return *(const struct integers_law *)law;
}

static void fill(void *restrict out, const struct block *block)
{
    const struct argument *arguments = block->sampler->arguments;
    const struct integers_law law =
        integers_law_of(i64_splat(arguments[INTEGERS_MIN].value.integer),
                        i64_splat(arguments[INTEGERS_MAX].value.integer));

    fill_bounded(out, block, fixed_law, &law);
}

SIMD_INLINE struct integers_law varying_law(const void *params, size_t i)
{
    const union column *columns = params;
    return integers_law_of(i64_load(columns[INTEGERS_MIN].integers + i),
                           i64_load(columns[INTEGERS_MAX].integers + i));
}

static void fill_varying(void *restrict out, const struct block *block)
{
    fill_bounded(out, block, varying_law, block->columns);
}

const struct schedule PER_BACKEND(integers_schedule) = {
    .fill = fill,
    .fill_varying = fill_varying,
};
