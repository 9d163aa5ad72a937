/* Passes over whole arrays of floats, which api/registry.c offers from each back end. */
#ifndef RNGD_MATH_ARRAYS_H
#define RNGD_MATH_ARRAYS_H

#include "base/dtype.h"
#include "simd/simd.h"

/* From float32 to float16 and bfloat16. */
narrowing PER_BACKEND(narrow_floats);

/* False for a NaN. */
bool PER_BACKEND(all_within)(const double *values, size_t count, double low, double high);

#endif
