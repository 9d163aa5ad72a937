/* What the recipe of a vector is given. */
#ifndef RNGD_RECIPES_VECTOR_INPUTS_H
#define RNGD_RECIPES_VECTOR_INPUTS_H

#include "core/param.h"
#include "laws/vector_bits.h"

enum {
    VECTOR_PARAMS_MAX = 2
};

struct vector_inputs {
    struct vector_bits bits;
    union scalar params[VECTOR_PARAMS_MAX]; /* that of a list or matrix is its number */
    const double *lists; /* all the elements of the first parameter, which is a list */
    const void *table;   /* what the method's set_up() made. A GPU has a copy of its bytes */
};

SIMD_INLINE const double *list_input(const struct vector_inputs *in)
{
    return in->lists + in->params[0].natural * in->bits.width;
}

#endif
