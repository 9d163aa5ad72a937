/* The inputs of the multinomial law. */
#ifndef RNGD_RECIPES_MULTINOMIAL_RECIPE_H
#define RNGD_RECIPES_MULTINOMIAL_RECIPE_H

#include "laws/multinomial_law.h"
#include "recipes/vector_inputs.h"

enum {
    MULTINOMIAL_WEIGHTS,
    MULTINOMIAL_N
};

/* The table has a chance for each weight. */
SIMD_INLINE const double *multinomial_chances(const struct vector_inputs *in)
{
    return (const double *)in->table + in->params[MULTINOMIAL_WEIGHTS].natural * in->bits.width;
}

SIMD_INLINE int64_t multinomial_recipe(const struct vector_inputs *in, size_t k)
{
    return multinomial_value(in->params[MULTINOMIAL_N].integer, multinomial_chances(in), in->bits,
                             k);
}

#endif
