/* Chi-square values, by the gamma's schedule. */
#include "methods/gammas.h"
#include "methods/schedules.h"
#include "recipes/chi_square_recipe.h"

static void fill(void *out, const struct block *block)
{
    const struct real_param df = real_param_of(block, CHI_SQUARE_DF);
    VECTOR_ALIGNED double shapes[BLOCK_VALUES];
    const struct real_param alpha = {df.column ? shapes : NULL, chi_square_shape(df.scalar)},
                            scale = {NULL, f64_splat(CHI_SQUARE_SCALE)};

    for (size_t i = 0; df.column && i < block->count; i += LANES64)
        f64_store(shapes + i, chi_square_shape(real_param_at(&df, i)));
    PER_BACKEND(gammas)(out, block, &alpha, &scale, !is_single(block->sampler));
}

const struct schedule PER_BACKEND(chi_square_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
