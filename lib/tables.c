#include "backend.h"
#include "simd/simd.h"

const struct rngd_engine *const PER_BACKEND(engines)[] = {NULL};
const struct rngd_distribution *const PER_BACKEND(distributions)[] = {NULL};
