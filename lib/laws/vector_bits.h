/*
 * What the law of a vector is given. Each scalar has a b and side words of its own, as any value
 * has. The law asks for them as it goes, and keeps none, so it needs no memory at any length. All
 * its lanes hold the same scalar.
 */
#ifndef RNGD_LAWS_VECTOR_BITS_H
#define RNGD_LAWS_VECTOR_BITS_H

#include "laws/bits.h"
#include "laws/side.h"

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

#endif
