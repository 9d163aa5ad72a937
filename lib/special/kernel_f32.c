/* The float32 array kernels. */
#include "special/all_functions.h"
#include "special/kernel.h"
#include "special/passes.h"

SIMD_INLINE void store_value(float *to, struct sf_value_f32 value, size_t results)
{
    if (results == 1) {
        f32_store(to, value.re);
        return;
    }
    EACH_LANE (lane, LANES32) {
        to[2 * lane] = value.re[lane];
        to[2 * lane + 1] = value.im[lane];
    }
}

#define DEFINE_KERNEL(name, results)                                                             \
    static void name##_pass(void *restrict out, const void *x, const void *y, size_t count,      \
                            uint64_t *restrict declined)                                         \
    {                                                                                            \
        for (size_t i = 0; i < count; i += LANES32) {                                            \
            struct sf_value_f32 value = sf_##name##_common_f32(f32_load((const float *)x + i),   \
                                                               f32_load((const float *)y + i));  \
            store_value((float *)out + i * (results), value, results);                           \
            sf_mark(declined, i, mask32_bits(f32_is_nan(value.re)), LANES32);                    \
        }                                                                                        \
    }                                                                                            \
    void PER_BACKEND(sf_f32_##name)(float *out, const float *x, const float *y, size_t count)    \
    {                                                                                            \
        PER_BACKEND(sf_run_f32)(name##_pass, PER_BACKEND(sf_##name), results, out, x, y, count); \
    }

#define DEFINE_REAL_KERNEL(name) DEFINE_KERNEL(name, 1)
#define DEFINE_COMPLEX_KERNEL(name) DEFINE_KERNEL(name, 2)
SF_EACH_REAL(DEFINE_REAL_KERNEL)
SF_EACH_COMPLEX(DEFINE_COMPLEX_KERNEL)
