/* The inputs of the geometric law. */
#ifndef RNGD_RECIPES_GEOMETRIC_RECIPE_H
#define RNGD_RECIPES_GEOMETRIC_RECIPE_H

#include "laws/geometric_law.h"
#include "recipes/inputs.h"

enum {
    GEOMETRIC_P
};

SIMD_INLINE struct geometric_law geometric_set_up(const struct inputs *in)
{
    return geometric_law_of(real_input(in, GEOMETRIC_P));
}

SIMD_INLINE vi64 geometric_recipe(const struct inputs *in)
{
    const struct geometric_law law = geometric_set_up(in);
    return geometric_value(&law, in->bits, in->side);
}

#endif
