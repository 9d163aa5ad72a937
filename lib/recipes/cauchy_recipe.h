/* The inputs of Cauchy's law. */
#ifndef RNGD_RECIPES_CAUCHY_RECIPE_H
#define RNGD_RECIPES_CAUCHY_RECIPE_H

#include "laws/cauchy_law.h"
#include "recipes/location_and_scale.h"

SIMD_INLINE vf64 cauchy_recipe(const struct inputs *in)
{
    return cauchy_value(real_input(in, LOCATION), real_input(in, SCALE), in->bits);
}

#endif
