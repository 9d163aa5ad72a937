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

SIMD_LONG vf64 normal_recipe(const struct inputs *in)
{
    vf64 mean = real_input(in, NORMAL_MEAN), std = real_input(in, NORMAL_STD);

    if (!in->is_narrow)
        return normal_value(mean, std, in->bits);
    return f64_from_f32(normal_value_f32(f32_from_f64(mean), f32_from_f64(std), word_of(in->bits)));
}

#endif
