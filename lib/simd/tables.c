/* Gathers one back end's tables under its name. */
#include "backend.h"
#include "math/narrow.h"
#include "simd/simd.h"

extern const struct rngd_engine *const PER_BACKEND(engines)[];
extern const struct rngd_distribution *const PER_BACKEND(distributions)[];
extern const struct rngd_function *const PER_BACKEND(functions)[];

const struct backend PER_BACKEND(backend) = {
    .name = BACKEND_NAME,
    .engines = PER_BACKEND(engines),
    .distributions = PER_BACKEND(distributions),
    .functions = PER_BACKEND(functions),
    .narrow = PER_BACKEND(narrow_floats),
};
