/* The back ends: each is every engine, distribution and function, built for one instruction set. */
#ifndef RNGD_API_BACKEND_H
#define RNGD_API_BACKEND_H

#include "api/sha256.h"
#include "base/dtype.h"

/* Another library's method of a distribution, which follows that distribution's own. */
struct compat_method {
    const char *distribution;
    const struct method *method;
};

/* Each table ends with NULL unless it is counted, and has the same rows in every back end. */
struct backend {
    const char *name;
    const struct rngd_engine *const *engines;
    const struct rngd_distribution *const *distributions;
    const struct compat_method *compat_methods;
    const struct rngd_function *const *functions;
    size_t function_count;
    const struct like_math *like_math;
    narrowing *narrow;
    bool (*all_within)(const double *values, size_t count, double low, double high);
    sha256_rounds *sha256_rounds;
};

/* The back ends that this CPU can run, slowest first; NULL past the last. */
const struct backend *backend_at(size_t index);

/* The one that RNGD_SIMD names, or else the quickest. It is chosen at the first call. */
const struct backend *backend_current(void);

/* That, or a narrower one if its vector holds so many doubles and is ready sooner. */
const struct backend *backend_for_count(size_t count);

/* The rounds of the CPU's SHA instructions, or else of the current back end. */
sha256_rounds *backend_sha256_rounds(void);

/* All of a distribution's methods, the default first; NULL past the last. */
const struct method *backend_method_at(const rngd_distribution *distribution, size_t index);

/* Fails if RNGD_SIMD names a back end that cannot run here. */
rngd_status backend_check_request(rngd_error **error);

/* For tests: objects made from now on use this back end. */
void backend_force(const struct backend *backend);

#endif
