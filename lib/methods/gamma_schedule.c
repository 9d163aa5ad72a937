/* Gamma values: the standard ones, and then those whose shape was raised. */
#include "methods/schedules.h"
#include "methods/standard_gammas.h"
#include "recipes/gamma_recipe.h"

/* The parameter of values i onwards, or of a list's entries from i on. */
SIMD_INLINE vf64 param_of_entries(const struct real_param *param, const uint16_t *list, size_t i)
{
    return list ? real_param_listed(param, list + i) : real_param_at(param, i);
}

static void fill_standard(double *gammas, const struct block *block)
{
    const struct real_param alpha = costly_param_of(block, GAMMA_ALPHA);
    const struct side side = side_of_gamma(side_of_block(block), 0);

    PER_BACKEND(standard_gammas)(gammas, block, &alpha, block->b, &side);
}

/* Gives the scaled values whose shape was raised: those listed, or all if the list is NULL. */
SIMD_INLINE void lower_shapes(double *values, const double *gammas, const struct block *block,
                              const uint16_t *list, size_t count)
{
    const struct real_param alpha = real_param_of(block, GAMMA_ALPHA),
                            scale = real_param_of(block, GAMMA_SCALE);
    VECTOR_ALIGNED uint64_t side[BLOCK_VALUES], unused[BLOCK_VALUES];

    PER_BACKEND(side_words)(side, unused, block, list, count, side_key(side_of_block(block), 0));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(values + i,
                  gamma_log_root(param_of_entries(&alpha, list, i), u64_load(side + i)));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(values + i,
                  gamma_lowered(LOAD_OR_GATHER(f64, gammas, list, i), f64_load(values + i),
                                param_of_entries(&scale, list, i)));
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    bool raised = mask64_any(gamma_is_raised(load_param(&in, GAMMA_ALPHA, 0)));
    bool wide = in.sampler->dtype == RNGD_FLOAT64;
    double scale = raised ? 1 : in.sampler->arguments[GAMMA_SCALE].value.real;
    VECTOR_ALIGNED double gammas[BLOCK_VALUES], lowered[BLOCK_VALUES];

    fill_standard(gammas, block);
    if (raised)
        lower_shapes(lowered, gammas, block, NULL, in.count);
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i, f64_load((raised ? lowered : gammas) + i) * scale, wide);
}

static void fill_varying(void *out, const struct block *block)
{
    const struct block in = *block;
    VECTOR_ALIGNED double gammas[BLOCK_VALUES], lowered[BLOCK_VALUES];
    uint16_t raised[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length = 0;

    fill_standard(gammas, block);
    for (size_t i = 0; i < in.count; i += LANES64) {
        vi64 below_one = gamma_is_raised(f64_load(in.columns[GAMMA_ALPHA].reals + i));
        length = worklist_add(raised, length, i, mask64_bits(below_one), LANES64);
    }
    length = worklist_close(raised, length, in.count);
    lower_shapes(lowered, gammas, block, raised, length);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(gammas + i, f64_load(gammas + i) * f64_load(in.columns[GAMMA_SCALE].reals + i));
    for (size_t i = 0; i < length; i += LANES64)
        f64_scatter(gammas, raised + i, f64_load(lowered + i));
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i, f64_load(gammas + i), in.sampler->dtype == RNGD_FLOAT64);
}

const struct schedule PER_BACKEND(gamma_schedule) = {
    .fill = fill,
    .fill_varying = fill_varying,
};
