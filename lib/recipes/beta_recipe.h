/* The inputs of the beta law. */
#ifndef RNGD_RECIPES_BETA_RECIPE_H
#define RNGD_RECIPES_BETA_RECIPE_H

#include "laws/beta_law.h"
#include "recipes/inputs.h"

enum {
    BETA_ALPHA,
    BETA_BETA
};

#define BETA_ALPHA_DOMAIN POSITIVE_REALS
#define BETA_BETA_DOMAIN POSITIVE_REALS

SIMD_LONG vf64 beta_recipe(const struct inputs *in)
{
    return beta_value(real_input(in, BETA_ALPHA), real_input(in, BETA_BETA), in->bits.b, in->side);
}

#endif
