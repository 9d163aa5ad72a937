/* The inputs of the exponential law. */
#ifndef RNGD_RECIPES_EXPONENTIAL_RECIPE_H
#define RNGD_RECIPES_EXPONENTIAL_RECIPE_H

#include "laws/exponential_law.h"
#include "recipes/inputs.h"

enum {
    EXPONENTIAL_SCALE
};

#define EXPONENTIAL_SCALE_DOMAIN NONNEGATIVE_REALS

SIMD_INLINE vf64 exponential_recipe(const struct inputs *in)
{
    return exponential_value(real_input(in, EXPONENTIAL_SCALE), in->bits);
}

#endif
