/* The inputs of the chi-square law. */
#ifndef RNGD_RECIPES_CHI_SQUARE_RECIPE_H
#define RNGD_RECIPES_CHI_SQUARE_RECIPE_H

#include "laws/chi_square_law.h"
#include "recipes/inputs.h"

enum {
    CHI_SQUARE_DF
};

SIMD_LONG vf64 chi_square_recipe(const struct inputs *in)
{
    return chi_square_value(real_input(in, CHI_SQUARE_DF), in->bits.b, in->side);
}

#endif
