/* A constant laid over evenly spaced values of a result. */
#ifndef RNGD_CORE_DIAGONAL_H
#define RNGD_CORE_DIAGONAL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/host_and_device.h"

struct diagonal {
    uint64_t length; /* 0 if there is none */
    uint64_t stride;
    uint64_t value; /* its low bytes are a value of the result's type */
};

/* How many elements of an endless diagonal lie below `index`. */
HOST_AND_DEVICE uint64_t diagonal_below(const struct diagonal *diagonal, uint64_t index)
{
    return index == 0 ? 0 : (index - 1) / diagonal->stride + 1;
}

HOST_AND_DEVICE bool diagonal_covers(const struct diagonal *diagonal, uint64_t index)
{
    return diagonal->length > 0 && index % diagonal->stride == 0 &&
           index / diagonal->stride < diagonal->length;
}

#endif
