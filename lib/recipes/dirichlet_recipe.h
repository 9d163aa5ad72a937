/* The inputs of Dirichlet's law. */
#ifndef RNGD_RECIPES_DIRICHLET_RECIPE_H
#define RNGD_RECIPES_DIRICHLET_RECIPE_H

#include "laws/dirichlet_law.h"
#include "recipes/vector_inputs.h"

enum {
    DIRICHLET_ALPHA
};

/* It passes over the whole vector, so it is made once for all its scalars. */
SIMD_INLINE struct dirichlet_law dirichlet_set_up(const struct vector_inputs *in)
{
    return dirichlet_law_of(list_input(in), in->bits);
}

SIMD_INLINE vf64 dirichlet_recipe(const struct dirichlet_law *law, const struct vector_inputs *in,
                                  size_t k)
{
    return dirichlet_value(law, in->bits, k);
}

#endif
