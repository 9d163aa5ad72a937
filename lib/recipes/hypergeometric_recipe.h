/* The inputs of the hypergeometric law. */
#ifndef RNGD_RECIPES_HYPERGEOMETRIC_RECIPE_H
#define RNGD_RECIPES_HYPERGEOMETRIC_RECIPE_H

#include "laws/hypergeometric_law.h"
#include "recipes/inputs.h"

enum {
    HYPERGEOMETRIC_NGOOD,
    HYPERGEOMETRIC_NBAD,
    HYPERGEOMETRIC_NSAMPLE
};

SIMD_INLINE struct hypergeometric_law hypergeometric_set_up(const struct inputs *in)
{
    return hypergeometric_law_of(integer_input(in, HYPERGEOMETRIC_NGOOD),
                                 integer_input(in, HYPERGEOMETRIC_NBAD),
                                 integer_input(in, HYPERGEOMETRIC_NSAMPLE));
}

SIMD_LONG vi64 hypergeometric_recipe(const struct inputs *in)
{
    const struct hypergeometric_law law = hypergeometric_set_up(in);
    return hypergeometric_value(&law, in->bits.b, in->side);
}

#endif
