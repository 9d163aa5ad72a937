/* Lognormal values: the normal quantiles, and then their exponentials. */
#include "methods/block_io.h"
#include "methods/normal_quantiles.h"
#include "methods/schedules.h"
#include "recipes/lognormal_recipe.h"

SIMD_INLINE void exponentiate(void *out, const double *z, const struct block in, bool wide)
{
    const struct real_param mu = real_param_of(&in, LOGNORMAL_MU),
                            sigma = real_param_of(&in, LOGNORMAL_SIGMA);

    /* No z reaches 9, so these powers need no guard against overflow and underflow. */
    if (!in.columns && mask64_all((vi64)(f64_abs(mu.scalar) + 9 * sigma.scalar <= 708))) {
        for (size_t i = 0; i < in.count; i += LANES64)
            store_reals(out, i, sampler_exp(normal_of(mu.scalar, sigma.scalar, f64_load(z + i))),
                        wide);
        return;
    }
    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 x = lognormal_of(real_param_at(&mu, i), real_param_at(&sigma, i), f64_load(z + i));
        store_reals(out, i, x, wide);
    }
}

static void fill(void *out, const struct block *block)
{
    VECTOR_ALIGNED double z[BLOCK_VALUES];

    if (block->b) {
        PER_BACKEND(standard_normals)(z, block);
        exponentiate(out, z, *block, true);
    } else {
        VECTOR_ALIGNED float narrow[BLOCK_VALUES];
        PER_BACKEND(standard_normals_f32)(narrow, block);
        for (size_t i = 0; i < block->count; i += LANES64)
            f64_store(z + i, f64_load_floats(narrow + i));
        exponentiate(out, z, *block, false);
    }
}

const struct schedule PER_BACKEND(lognormal_schedule) = {
    .fill = fill,
    .fill_varying = fill,
};
