/* Student's t: the radii, and then their angles. */
#include "methods/schedules.h"
#include "methods/side_words.h"
#include "recipes/student_t_recipe.h"

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    const struct real_param df = real_param_of(&in, STUDENT_T_DF),
                            loc = real_param_of(&in, STUDENT_T_LOC),
                            scale = real_param_of(&in, STUDENT_T_SCALE);
    const bool wide = !is_single(in.sampler);
    VECTOR_ALIGNED uint64_t angles[BLOCK_VALUES], unused[BLOCK_VALUES];
    VECTOR_ALIGNED double radii[BLOCK_VALUES], exponents[BLOCK_VALUES];

    PER_BACKEND(side_words)(angles, unused, block, NULL, in.count, side_key(side_of_block(&in), 0));
    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(radii + i, student_t_growth(real_param_at(&df, i), wide_bits_at(&in, i)));
    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 k;
        f64_store(radii + i, student_t_radius(real_param_at(&df, i), f64_load(radii + i), &k));
        f64_store(exponents + i, k);
    }
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i,
                    student_t_of(real_param_at(&loc, i), real_param_at(&scale, i),
                                 f64_load(radii + i), f64_load(exponents + i),
                                 u64_load(angles + i)),
                    wide);
}

const struct schedule PER_BACKEND(student_t_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
