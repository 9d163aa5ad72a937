/* Each back end's array kernels. They only schedule the paths that paths.h describes. */
#ifndef RNGD_SPECIAL_KERNEL_H
#define RNGD_SPECIAL_KERNEL_H

#include "simd/simd.h"
#include "special/function.h"
#include "special/passes.h"

#define SF_DECLARE_KERNEL(name) sf_kernel PER_BACKEND(sf_##name);
SF_EACH(SF_DECLARE_KERNEL)

#define SF_DEFINE_PASS(path)                                                                 \
    static uint64_t path##_pass(double *out, const double *x, const double *y, size_t count) \
    {                                                                                        \
        uint64_t declined = 0;                                                               \
        for (size_t i = 0; i < count; i += LANES64) {                                        \
            vf64 result = path(f64_load(x + i), f64_load(y + i));                            \
            f64_store(out + i, result);                                                      \
            declined |= (uint64_t)mask64_bits(is_nan(result)) << i;                          \
        }                                                                                    \
        return declined;                                                                     \
    }

#define SF_DEFINE_KERNEL(name)                                                                 \
    SF_DEFINE_PASS(sf_##name##_common)                                                         \
    SF_DEFINE_PASS(sf_##name##_rare)                                                           \
    void PER_BACKEND(sf_##name)(double *out, const double *x, const double *y, size_t count)   \
    {                                                                                          \
        PER_BACKEND(sf_run)(sf_##name##_common_pass, sf_##name##_rare_pass, out, x, y, count); \
    }

#endif
