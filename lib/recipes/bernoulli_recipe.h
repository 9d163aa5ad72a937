/* The inputs of a coin flip. */
#ifndef RNGD_RECIPES_BERNOULLI_RECIPE_H
#define RNGD_RECIPES_BERNOULLI_RECIPE_H

#include "laws/bernoulli_law.h"
#include "recipes/inputs.h"

enum {
    BERNOULLI_P
};

#define BERNOULLI_P_DOMAIN PROBABILITIES

SIMD_INLINE vi64 bernoulli_recipe(const struct inputs *in)
{
    return bernoulli_value(real_input(in, BERNOULLI_P), in->bits);
}

#endif
