/* The inputs of Pareto's law. */
#ifndef RNGD_RECIPES_PARETO_RECIPE_H
#define RNGD_RECIPES_PARETO_RECIPE_H

#include "laws/pareto_law.h"
#include "recipes/inputs.h"

enum {
    PARETO_ALPHA,
    PARETO_SCALE
};

SIMD_LONG vf64 pareto_recipe(const struct inputs *in)
{
    return pareto_value(real_input(in, PARETO_ALPHA), real_input(in, PARETO_SCALE), in->format,
                        in->bits);
}

#endif
