/* The inputs of the gamma law. */
#ifndef RNGD_RECIPES_GAMMA_RECIPE_H
#define RNGD_RECIPES_GAMMA_RECIPE_H

#include "laws/gamma_law.h"
#include "recipes/inputs.h"

enum {
    GAMMA_ALPHA,
    GAMMA_SCALE
};

#define GAMMA_ALPHA_DOMAIN NONNEGATIVE_REALS
#define GAMMA_SCALE_DOMAIN NONNEGATIVE_REALS

SIMD_LONG vf64 gamma_recipe(const struct inputs *in)
{
    return gamma_value(real_input(in, GAMMA_ALPHA), real_input(in, GAMMA_SCALE), in->bits.b,
                       in->side);
}

#endif
