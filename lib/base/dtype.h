/* Facts about the float types. */
#ifndef RNGD_BASE_DTYPE_H
#define RNGD_BASE_DTYPE_H

#include <float.h>
#include <math.h>

#include "base/host_and_device.h"
#include "rngd.h"

struct float_format {
    double epsilon; /* the step above 1 */
    double least_normal;
    double largest;
    double overflow; /* the least size that rounds to infinity */
};

#define FLOAT64_FORMAT                          \
    {                                           \
        DBL_EPSILON, DBL_MIN, DBL_MAX, INFINITY \
    }
#define FLOAT32_FORMAT                                \
    {                                                 \
        FLT_EPSILON, FLT_MIN, FLT_MAX, 0x1.ffffffp127 \
    }

/* Whether a finite x would round to an infinity. */
HOST_AND_DEVICE bool overflows_format(double x, const struct float_format *format)
{
    return fabs(x) >= format->overflow && fabs(x) <= DBL_MAX;
}

/* Lists the names of the types whose bits are set; NULL past the last. */
const char *dtype_name_among(unsigned dtypes, size_t index);

/* NULL for an integer type. */
const struct float_format *dtype_format(rngd_dtype dtype);

/*
 * From float32 to a 16-bit type: to nearest with ties to even, or else down. x holds no NaN, and is
 * padded to a whole vector; to round down, it must lie within the type's finite range.
 */
typedef void narrowing(uint16_t *out, const float *x, size_t count, rngd_dtype dtype, bool down);

#endif
