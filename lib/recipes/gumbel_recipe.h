/* The inputs of Gumbel's law. */
#ifndef RNGD_RECIPES_GUMBEL_RECIPE_H
#define RNGD_RECIPES_GUMBEL_RECIPE_H

#include "laws/gumbel_law.h"
#include "recipes/location_and_scale.h"

SIMD_LONG vf64 gumbel_recipe(const struct inputs *in)
{
    return gumbel_value(real_input(in, LOCATION), real_input(in, SCALE), in->bits);
}

#endif
