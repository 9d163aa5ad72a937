/* Gamma values: the standard ones, and then those whose shape was raised. */
#include "methods/gammas.h"
#include "methods/schedules.h"
#include "methods/standard_gammas.h"
#include "recipes/gamma_recipe.h"

/* The parameter of values i onwards, or of a list's entries from i on. */
SIMD_INLINE vf64 param_of_entries(const struct real_param *param, const uint16_t *list, size_t i)
{
    return list ? real_param_listed(param, list + i) : real_param_at(param, i);
}

/* Gives the scaled values whose shape was raised: those listed, or all if the list is NULL. */
SIMD_INLINE void lower_shapes(double *values, const double *gammas, const struct block *block,
                              const struct real_param *alpha, const struct real_param *scale,
                              const uint16_t *list, size_t count)
{
    VECTOR_ALIGNED uint64_t side[BLOCK_VALUES], unused[BLOCK_VALUES];

    PER_BACKEND(side_words)(side, unused, block, list, count, side_key(side_of_block(block), 0));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(values + i, gamma_log_root(param_of_entries(alpha, list, i), u64_load(side + i)));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(values + i,
                  gamma_lowered(LOAD_OR_GATHER(f64, gammas, list, i), f64_load(values + i),
                                param_of_entries(scale, list, i)));
}

SIMD_INLINE void finish_fixed(void *out, const double *gammas, const struct block *block,
                              const struct real_param alpha, const struct real_param scale,
                              bool wide)
{
    const bool raised = mask64_any(gamma_is_raised(alpha.scalar));
    const size_t count = block->count;
    VECTOR_ALIGNED double lowered[BLOCK_VALUES];

    if (raised)
        lower_shapes(lowered, gammas, block, &alpha, &scale, NULL, count);
    for (size_t i = 0; i < count; i += LANES64)
        store_reals(
            out, i,
            raised ? f64_load(lowered + i) : f64_load(gammas + i) * real_param_at(&scale, i), wide);
}

SIMD_INLINE void finish_varying(void *out, double *gammas, const struct block *block,
                                const struct real_param alpha, const struct real_param scale,
                                bool wide)
{
    const size_t count = block->count;
    VECTOR_ALIGNED double lowered[BLOCK_VALUES];
    uint16_t raised[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length = 0;

    for (size_t i = 0; i < count; i += LANES64) {
        vi64 below_one = gamma_is_raised(f64_load(alpha.column + i));
        length = worklist_add(raised, length, i, mask64_bits(below_one), LANES64);
    }
    length = worklist_close(raised, length, count);
    lower_shapes(lowered, gammas, block, &alpha, &scale, raised, length);

    for (size_t i = 0; i < count; i += LANES64)
        f64_store(gammas + i, f64_load(gammas + i) * real_param_at(&scale, i));
    for (size_t i = 0; i < length; i += LANES64)
        f64_scatter(gammas, raised + i, f64_load(lowered + i));
    for (size_t i = 0; i < count; i += LANES64)
        store_reals(out, i, f64_load(gammas + i), wide);
}

void PER_BACKEND(gammas)(void *out, const struct block *block, const struct real_param *alpha,
                         const struct real_param *scale, bool wide)
{
    const struct side side = side_of_gamma(side_of_block(block), 0);
    VECTOR_ALIGNED double standard[BLOCK_VALUES];

    PER_BACKEND(standard_gammas)(standard, block, alpha, block->b, &side);
    if (alpha->column)
        finish_varying(out, standard, block, *alpha, *scale, wide);
    else
        finish_fixed(out, standard, block, *alpha, *scale, wide);
}

static void fill(void *out, const struct block *block)
{
    const struct real_param alpha = costly_param_of(block, GAMMA_ALPHA),
                            scale = real_param_of(block, GAMMA_SCALE);

    PER_BACKEND(gammas)(out, block, &alpha, &scale, !is_single(block->sampler));
}

const struct schedule PER_BACKEND(gamma_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
