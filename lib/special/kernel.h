/*
 * How a function of vectors becomes a function of arrays.
 *
 * Each has a common path, run on every element, and may have a rare path. The common path declines
 * a lane by returning NaN there. Declined arguments are collected and go through the rare path as
 * full vectors, so a few of them do not slow their neighbours. Whatever is still NaN, and the
 * result for any NaN argument, becomes the canonical NaN.
 */
#ifndef RNGD_SPECIAL_KERNEL_H
#define RNGD_SPECIAL_KERNEL_H

#include "special/function.h"
#include "special/lanes.h"

#define SF_DECLARE_KERNEL(name) sf_kernel PER_BACKEND(sf_##name);
SF_EACH(SF_DECLARE_KERNEL)

/* One bit of a word for each element. */
#define SF_BLOCK 64

/* Runs a path on count <= SF_BLOCK elements, a multiple of LANES64. Bit i says out[i] is NaN. */
typedef uint64_t sf_pass(double *out, const double *x, const double *y, size_t count);

/* rare may be NULL. */
void PER_BACKEND(sf_run)(sf_pass *common, sf_pass *rare, double *out, const double *x,
                         const double *y, size_t count);

/* Defines PATH_pass, which computes `call` on the vectors x and y. */
#define SF_DEFINE_PASS(path, call)                                                             \
    static uint64_t path##_pass(double *out, const double *xs, const double *ys, size_t count) \
    {                                                                                          \
        uint64_t declined = 0;                                                                 \
        for (size_t i = 0; i < count; i += LANES64) {                                          \
            vf64 x = f64_load(xs + i);                                                         \
            __attribute__((unused)) vf64 y = f64_load(ys + i);                                 \
            vf64 result = call;                                                                \
            f64_store(out + i, result);                                                        \
            declined |= (uint64_t)mask64_bits(is_nan(result)) << i;                            \
        }                                                                                      \
        return declined;                                                                       \
    }

#define SF_DEFINE_ENTRY(name, rare_pass)                                                     \
    void PER_BACKEND(sf_##name)(double *out, const double *x, const double *y, size_t count) \
    {                                                                                        \
        PER_BACKEND(sf_run)(name##_common_pass, rare_pass, out, x, y, count);                \
    }

/* Exports a kernel made of NAME_common and NAME_rare. The arguments are (x) or (x, y). */
#define SF_DEFINE_KERNEL(name, arguments)                  \
    SF_DEFINE_PASS(name##_common, name##_common arguments) \
    SF_DEFINE_PASS(name##_rare, name##_rare arguments)     \
    SF_DEFINE_ENTRY(name, name##_rare_pass)

/* The same, where NAME_common serves the whole domain. */
#define SF_DEFINE_ONE_PATH_KERNEL(name, arguments)         \
    SF_DEFINE_PASS(name##_common, name##_common arguments) \
    SF_DEFINE_ENTRY(name, NULL)

#endif
