/* The inputs of the normal law. */
#ifndef RNGD_RECIPES_NORMAL_RECIPE_H
#define RNGD_RECIPES_NORMAL_RECIPE_H

#include "laws/normal_law.h"
#include "recipes/inputs.h"

enum {
    NORMAL_MEAN,
    NORMAL_STD
};

#define NORMAL_MEAN_DOMAIN FINITE_REALS
#define NORMAL_STD_DOMAIN NONNEGATIVE_REALS

SIMD_INLINE vf32 normal_recipe_narrow(const struct inputs *in)
{
    return normal_value_f32(f32_from_f64(real_input(in, NORMAL_MEAN)),
                            f32_from_f64(real_input(in, NORMAL_STD)), word_of(in->bits));
}

SIMD_LONG vf64 normal_recipe(const struct inputs *in)
{
    if (in->is_narrow)
        return f64_from_f32(normal_recipe_narrow(in));
    return normal_value(real_input(in, NORMAL_MEAN), real_input(in, NORMAL_STD), in->bits);
}

#endif
