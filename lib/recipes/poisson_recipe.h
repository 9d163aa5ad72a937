/* The inputs of Poisson's law. */
#ifndef RNGD_RECIPES_POISSON_RECIPE_H
#define RNGD_RECIPES_POISSON_RECIPE_H

#include "laws/count_law.h"
#include "recipes/inputs.h"

enum {
    POISSON_LAMBDA
};

#define POISSON_LAMBDA_DOMAIN REALS(0, 0x1p52, "a number from 0 to 2^52")

SIMD_INLINE struct count_law poisson_set_up(const struct inputs *in)
{
    return poisson_law_of(real_input(in, POISSON_LAMBDA));
}

SIMD_LONG vi64 poisson_recipe(const struct inputs *in)
{
    const struct count_law law = poisson_set_up(in);
    return count_value(&law, in->bits.b, in->side);
}

#endif
