/*
 * How two paths become a function of arrays. The common path runs on every element. The arguments
 * that it declines are collected and go through the rare path as full vectors, so a few of them do
 * not slow their neighbours.
 */
#ifndef RNGD_SPECIAL_PASSES_H
#define RNGD_SPECIAL_PASSES_H

#include "simd/simd.h"
#include "special/function.h"

/* Runs a common path on whole vectors, and marks what it declines. `declined` starts as zeros. */
typedef void sf_pass(void *out, const void *x, const void *y, size_t count, uint64_t *declined);

/* Bit i % 64 of word i / 64 stands for element i. This sets those of the vector at `first`. */
SIMD_INLINE void sf_mark(uint64_t *declined, size_t first, unsigned bits, unsigned lanes)
{
    if (lanes >= 8)
        __builtin_memcpy((char *)declined + first / 8, &bits, lanes / 8);
    else
        declined[first / 64] |= (uint64_t)bits << first % 64;
}

/* `rare` is given whole vectors. */
void PER_BACKEND(sf_run_f64)(sf_pass *common, sf_kernel *rare, double *out, const double *x,
                             const double *y, size_t count);

/* `rare` is the float64 kernel, and a result is `results` floats. */
void PER_BACKEND(sf_run_f32)(sf_pass *common, sf_kernel *rare, size_t results, float *out,
                             const float *x, const float *y, size_t count);

#endif
