/* Picks a back end at run time. */
#include "catalogue/backend.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

#include "base/error.h"

extern const struct backend backend_scalar, backend_avx2, backend_neon;

static const struct backend *_Atomic chosen;

static const struct backend *vector_backend(void)
{
#if defined(__x86_64__)
    /* These also check that the operating system saves the wide registers. */
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? &backend_avx2 : NULL;
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
    return &backend_neon;
#else
    return NULL;
#endif
}

const struct backend *backend_at(size_t index)
{
    if (index == 0)
        return &backend_scalar;
    return index == 1 ? vector_backend() : NULL;
}

static const struct backend *choose(void)
{
    const char *wanted = getenv("RNGD_SIMD");
    const struct backend *best = NULL;

    for (size_t i = 0; backend_at(i); i++) {
        best = backend_at(i);
        if (wanted && strcasecmp(wanted, best->name) == 0)
            break;
    }
    return best;
}

const struct backend *backend_current(void)
{
    const struct backend *backend = atomic_load_explicit(&chosen, memory_order_relaxed);

    /* Threads that race here all store the same pointer. */
    if (!backend) {
        backend = choose();
        backend_force(backend);
    }
    return backend;
}

void backend_force(const struct backend *backend)
{
    atomic_store_explicit(&chosen, backend, memory_order_relaxed);
}

rngd_status backend_check_request(rngd_error **error)
{
    const char *wanted = getenv("RNGD_SIMD");
    const struct backend *vector = vector_backend();

    if (!wanted || !*wanted || strcasecmp(wanted, choose()->name) == 0)
        return RNGD_OK;
    return fail(error, RNGD_EUNKNOWN, "RNGD_SIMD",
                "RNGD_SIMD is \"%.32s\", but this machine runs only scalar%s%s", wanted,
                vector ? " and " : "", vector ? vector->name : "");
}

const char *rngd_backend(void)
{
    return backend_current()->name;
}
