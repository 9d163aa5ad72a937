/* From float32 to float16 and bfloat16. */
#ifndef RNGD_MATH_NARROW_H
#define RNGD_MATH_NARROW_H

#include "rngd.h"
#include "simd/simd.h"

/*
 * Rounds to nearest with ties to even, or else down. x holds no NaN, and is padded to a whole
 * vector; to round down, it must lie within the type's finite range.
 */
void PER_BACKEND(narrow_floats)(uint16_t *out, const float *x, size_t count, rngd_dtype dtype,
                                bool down);

#endif
