/* Facts about the float types. */
#ifndef RNGD_BASE_DTYPE_H
#define RNGD_BASE_DTYPE_H

#include "rngd.h"

struct float_format {
    double epsilon; /* the step above 1 */
    double least_normal;
    double largest;
    double overflow; /* the least size that rounds to infinity */
};

/* NULL for an integer type. */
const struct float_format *dtype_format(rngd_dtype dtype);

/*
 * From float32 to a 16-bit type: to nearest with ties to even, or else down. x holds no NaN, and is
 * padded to a whole vector; to round down, it must lie within the type's finite range.
 */
typedef void narrowing(uint16_t *out, const float *x, size_t count, rngd_dtype dtype, bool down);

#endif
