/* The inputs of Weibull's law. */
#ifndef RNGD_RECIPES_WEIBULL_RECIPE_H
#define RNGD_RECIPES_WEIBULL_RECIPE_H

#include "laws/weibull_law.h"
#include "recipes/inputs.h"

enum {
    WEIBULL_ALPHA,
    WEIBULL_SCALE
};

SIMD_LONG vf64 weibull_recipe(const struct inputs *in)
{
    return weibull_value(real_input(in, WEIBULL_ALPHA), real_input(in, WEIBULL_SCALE), in->bits);
}

#endif
