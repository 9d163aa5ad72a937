/* The inputs of the logistic law. */
#ifndef RNGD_RECIPES_LOGISTIC_RECIPE_H
#define RNGD_RECIPES_LOGISTIC_RECIPE_H

#include "laws/logistic_law.h"
#include "recipes/location_and_scale.h"

SIMD_LONG vf64 logistic_recipe(const struct inputs *in)
{
    return logistic_value(real_input(in, LOCATION), real_input(in, SCALE), in->bits);
}

#endif
