/* Facts about the float types. */
#ifndef RNGD_DTYPE_H
#define RNGD_DTYPE_H

#include "rngd.h"

struct float_format {
    double epsilon; /* the step above 1 */
    double least_normal;
    double largest;
    double overflow; /* the least size that rounds to infinity */
};

/* NULL for an integer type. */
const struct float_format *dtype_format(rngd_dtype dtype);

#endif
