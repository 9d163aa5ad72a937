/* The float64 array kernels. */
#include "special/kernel.h"

#include <string.h>

#include "special/all_functions.h"
#include "special/passes.h"

static void mark_declined(uint64_t *declined, const double *results, size_t count)
{
    size_t i = 0;

    for (; i + 64 <= count; i += 64) {
        uint64_t word = 0;
        UNROLLED
        for (size_t j = 0; j < 64; j += LANES64)
            word |= (uint64_t)mask64_bits(is_nan(f64_load(results + i + j))) << j;
        declined[i / 64] = word;
    }
    for (; i < count; i += LANES64)
        sf_mark(declined, i, mask64_bits(is_nan(f64_load(results + i))), LANES64);
}

/*
 * Only a block's first vectors are asked whether they need the common path, which keeps that test
 * out of its loop. Most blocks decline nothing, and a sum shows that sooner than marks would.
 */
#define DEFINE_KERNEL(name)                                                                   \
    static void name##_pass(void *restrict out, const void *x, const void *y, size_t count,   \
                            uint64_t *restrict declined)                                      \
    {                                                                                         \
        const double *xs = x, *ys = y;                                                        \
        vf64 sum = f64_splat(0);                                                              \
        size_t i = 0;                                                                         \
        for (; i < count && !sf_##name##_may_serve(f64_load(xs + i)); i += LANES64) {         \
            sum = f64_splat(NAN);                                                             \
            f64_store((double *)out + i, sum);                                                \
        }                                                                                     \
        for (; i < count; i += LANES64) {                                                     \
            vf64 result = sf_##name##_common(f64_load(xs + i), f64_load(ys + i));             \
            f64_store((double *)out + i, result);                                             \
            sum += result;                                                                    \
        }                                                                                     \
        if (mask64_any(is_nan(sum)))                                                          \
            mark_declined(declined, out, count);                                              \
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
