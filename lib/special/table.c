#include "backend.h"
#include "simd/simd.h"

const struct rngd_function *const PER_BACKEND(functions)[] = {NULL};
