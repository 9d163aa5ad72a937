/* From float32 to float16 and bfloat16. */
#ifndef RNGD_MATH_NARROW_H
#define RNGD_MATH_NARROW_H

#include "base/dtype.h"
#include "simd/simd.h"

narrowing PER_BACKEND(narrow_floats);

#endif
