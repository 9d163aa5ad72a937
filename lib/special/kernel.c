/* The float64 array kernels. */
#include "special/kernel.h"

#include <string.h>

#include "special/all_functions.h"
#include "special/passes.h"

#define DEFINE_KERNEL(name)                                                                   \
    static void name##_pass(void *restrict out, const void *x, const void *y, size_t count,   \
                            uint64_t *restrict declined)                                      \
    {                                                                                         \
        for (size_t i = 0; i < count; i += LANES64) {                                         \
            vf64 result = sf_##name##_common(f64_load((const double *)x + i),                 \
                                             f64_load((const double *)y + i));                \
            f64_store((double *)out + i, result);                                             \
            sf_mark(declined, i, mask64_bits(is_nan(result)), LANES64);                       \
        }                                                                                     \
    }                                                                                         \
    static void name##_rare_pass(double *out, const double *x, const double *y, size_t count) \
    {                                                                                         \
        for (size_t i = 0; i < count; i += LANES64)                                           \
            f64_store(out + i, sf_##name##_rare(f64_load(x + i), f64_load(y + i)));           \
    }                                                                                         \
    void PER_BACKEND(sf_##name)(double *out, const double *x, const double *y, size_t count)  \
    {                                                                                         \
        PER_BACKEND(sf_run_f64)(name##_pass, name##_rare_pass, out, x, y, count);             \
    }

SF_EACH_REAL(DEFINE_KERNEL)

/* The first count values, or a vector's worth if there are more. */
SIMD_INLINE vf64 load_at_most(const double *from, size_t count)
{
    double lanes[LANES64] = {0};

    if (count >= LANES64)
        return f64_load(from);
    memcpy(lanes, from, count * sizeof(double));
    return f64_load(lanes);
}

void PER_BACKEND(sf_csinc)(double *out, const double *x, const double *y, size_t count)
{
    for (size_t i = 0; i < count; i += LANES64) {
        struct sf_value value =
            sf_csinc_f64(load_at_most(x + i, count - i), load_at_most(y + i, count - i));

        for (size_t lane = 0; lane < LANES64 && i + lane < count; lane++) {
            out[2 * (i + lane)] = value.re[lane];
            out[2 * (i + lane) + 1] = value.im[lane];
        }
    }
}
