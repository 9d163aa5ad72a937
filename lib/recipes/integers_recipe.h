/* The inputs of the law of whole numbers from min to max. */
#ifndef RNGD_RECIPES_INTEGERS_RECIPE_H
#define RNGD_RECIPES_INTEGERS_RECIPE_H

#include "laws/integers_law.h"
#include "recipes/inputs.h"

enum {
    INTEGERS_MIN,
    INTEGERS_MAX
};

SIMD_LONG vi64 integers_recipe(const struct inputs *in)
{
    struct integers_law law =
        integers_law_of(integer_input(in, INTEGERS_MIN), integer_input(in, INTEGERS_MAX));
    return integers_value(law, in->bits, in->side);
}

#endif
