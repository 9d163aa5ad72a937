/* The inputs of Laplace's law. */
#ifndef RNGD_RECIPES_LAPLACE_RECIPE_H
#define RNGD_RECIPES_LAPLACE_RECIPE_H

#include "laws/laplace_law.h"
#include "recipes/location_and_scale.h"

SIMD_INLINE vf64 laplace_recipe(const struct inputs *in)
{
    return laplace_value(real_input(in, LOCATION), real_input(in, SCALE), in->bits);
}

#endif
