/*
 * How a function's paths run over arrays. The common path runs on every element. The arguments
 * that it declines are collected and go through the rare path as full vectors, so a few of them do
 * not slow their neighbours.
 */
#ifndef RNGD_SPECIAL_PASSES_H
#define RNGD_SPECIAL_PASSES_H

#include "simd/simd.h"

/* Runs a common path, and marks what it declines. `declined` starts as zeros. */
typedef void common_pass(void *out, const void *const arguments[], size_t count,
                         uint64_t *declined);

/* A pass runs one path over whole vectors. */
struct passes {
    size_t arity, results;
    common_pass *common;
    void (*rare)(double *out, const double *const arguments[], size_t count);
    common_pass *common_f32;
};

/* Bit i % 64 of word i / 64 stands for element i. This sets those of the vector at `first`. */
SIMD_INLINE void mark_vector(uint64_t *declined, size_t first, unsigned bits, unsigned lanes)
{
    if (lanes >= 8)
        __builtin_memcpy((char *)declined + first / 8, &bits, lanes / 8);
    else
        declined[first / 64] |= (uint64_t)bits << first % 64;
}

/* Marks the values, each of `results` doubles, that begin with NaN. */
void PER_BACKEND(mark_nans)(uint64_t *declined, const double *values, size_t results, size_t count);

void PER_BACKEND(run_passes)(double *out, const double *const arguments[], size_t count,
                             const struct passes *passes);
void PER_BACKEND(run_passes_f32)(float *out, const float *const arguments[], size_t count,
                                 const struct passes *passes);

#endif
