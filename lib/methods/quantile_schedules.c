/* The quantiles that take two or three slow steps, each in a loop of its own. */
#include "methods/block_io.h"
#include "methods/schedules.h"
#include "recipes/gumbel_recipe.h"
#include "recipes/logistic_recipe.h"
#include "recipes/pareto_recipe.h"
#include "recipes/weibull_recipe.h"

/* Each takes a copy of the block, which the compiler knows that no store can change. */
SIMD_INLINE void fill_logistic(void *out, const struct block in, double *odds, bool wide)
{
    const struct real_param loc = real_param_of(&in, LOCATION), scale = real_param_of(&in, SCALE);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(odds + i, logistic_excess_odds(bits_at(&in, i)));
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i,
                    logistic_of(real_param_at(&loc, i), real_param_at(&scale, i),
                                f64_load(odds + i), bits_at(&in, i)),
                    wide);
}

SIMD_INLINE void fill_gumbel(void *out, const struct block in, double *waits, bool wide)
{
    const struct real_param loc = real_param_of(&in, LOCATION), scale = real_param_of(&in, SCALE);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(waits + i, gumbel_exponential(bits_at(&in, i)));
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(
            out, i,
            gumbel_of(real_param_at(&loc, i), real_param_at(&scale, i), f64_load(waits + i)), wide);
}

SIMD_INLINE void fill_weibull(void *out, const struct block in, double *logs, bool wide)
{
    const struct real_param alpha = real_param_of(&in, WEIBULL_ALPHA),
                            scale = real_param_of(&in, WEIBULL_SCALE);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(logs + i, standard_exponential_value(bits_at(&in, i)));
    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(logs + i, weibull_log(real_param_at(&alpha, i), f64_load(logs + i)));
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i, scaled_exp(real_param_at(&scale, i), f64_load(logs + i)), wide);
}

SIMD_INLINE void fill_pareto(void *out, const struct block in, double *logs, bool wide)
{
    const struct real_param alpha = real_param_of(&in, PARETO_ALPHA),
                            scale = real_param_of(&in, PARETO_SCALE);
    const struct float_format format = *dtype_format(in.sampler->dtype);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(logs + i, pareto_log(real_param_at(&alpha, i), bits_at(&in, i)));
    for (size_t i = 0; i < in.count; i += LANES64)
        store_reals(out, i, pareto_of(real_param_at(&scale, i), f64_load(logs + i), &format), wide);
}

#define DEFINE_SCHEDULE(name)                                        \
    static void name(void *out, const struct block *block)           \
    {                                                                \
        VECTOR_ALIGNED double steps[BLOCK_VALUES];                   \
        fill_##name(out, *block, steps, !is_single(block->sampler)); \
    }                                                                \
    const struct schedule PER_BACKEND(name##_schedule) = {NULL, name, name}

DEFINE_SCHEDULE(logistic);
DEFINE_SCHEDULE(gumbel);
DEFINE_SCHEDULE(weibull);
DEFINE_SCHEDULE(pareto);
