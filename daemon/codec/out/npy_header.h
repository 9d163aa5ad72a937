/* The start of a NumPy .npy file. */
#ifndef RNGD_NPY_HEADER_H
#define RNGD_NPY_HEADER_H

#include <rngd.h>

#include "base/text.h"

/* Adds a version 1 header for little-endian values in C order. bfloat16 has no .npy type. */
void npy_write_header(struct text *out, rngd_dtype dtype, const rngd_shape *shape);

#endif
