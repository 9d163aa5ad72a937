/* The inputs of the triangular law. */
#ifndef RNGD_RECIPES_TRIANGULAR_RECIPE_H
#define RNGD_RECIPES_TRIANGULAR_RECIPE_H

#include "laws/triangular_law.h"
#include "recipes/inputs.h"

enum {
    TRIANGULAR_MIN,
    TRIANGULAR_MODE,
    TRIANGULAR_MAX
};

SIMD_INLINE struct triangular_law triangular_set_up(const struct inputs *in)
{
    return triangular_law_of(real_input(in, TRIANGULAR_MIN), real_input(in, TRIANGULAR_MODE),
                             real_input(in, TRIANGULAR_MAX), in->format);
}

SIMD_INLINE vf64 triangular_recipe(const struct inputs *in)
{
    const struct triangular_law law = triangular_set_up(in);
    return triangular_value(&law, in->bits);
}

#endif
