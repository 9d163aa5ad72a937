/* The inputs of the negative binomial law. */
#ifndef RNGD_RECIPES_NEGATIVE_BINOMIAL_RECIPE_H
#define RNGD_RECIPES_NEGATIVE_BINOMIAL_RECIPE_H

#include "laws/negative_binomial_law.h"
#include "recipes/inputs.h"

enum {
    NEGATIVE_BINOMIAL_N,
    NEGATIVE_BINOMIAL_P
};

SIMD_LONG vi64 negative_binomial_recipe(const struct inputs *in)
{
    return negative_binomial_value(real_input(in, NEGATIVE_BINOMIAL_N),
                                   real_input(in, NEGATIVE_BINOMIAL_P), in->bits.b, in->side);
}

#endif
