/*
 * What the draw of a vector is given. Each scalar has a b and side words of its own, as any value
 * has. The draw asks for them as it goes, and keeps none, so it needs no memory at any length. All
 * its lanes hold the same scalar.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_VECTOR_INPUTS_H
#define RNGD_DISTRIBUTIONS_SHARED_VECTOR_INPUTS_H

#include "core/param.h"
#include "distributions/shared/bits.h"
#include "distributions/shared/side.h"

struct vector_bits {
    size_t width;
    bool is_word;                                          /* as in struct bits */
    struct side (*side_of)(const void *context, size_t k); /* of scalar k, whose b it holds */
    const void *context;
};

SIMD_INLINE struct side side_of_scalar(struct vector_bits bits, size_t k)
{
    return bits.side_of(bits.context, k);
}

SIMD_INLINE struct bits bits_of_scalar(struct vector_bits bits, size_t k)
{
    return (struct bits){side_of_scalar(bits, k).b, bits.is_word};
}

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
