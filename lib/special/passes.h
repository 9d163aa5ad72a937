/*
 * How two paths become a function of arrays. The common path runs on every element. The arguments
 * that it declines are collected and go through the rare path as full vectors, so a few of them do
 * not slow their neighbours.
 */
#ifndef RNGD_SPECIAL_PASSES_H
#define RNGD_SPECIAL_PASSES_H

#include "simd/simd.h"

/* One bit of a word for each element. */
#define SF_BLOCK 64

/* Runs a path on count <= SF_BLOCK elements, a multiple of LANES64. Bit i says out[i] is NaN. */
typedef uint64_t sf_pass(double *out, const double *x, const double *y, size_t count);

void PER_BACKEND(sf_run)(sf_pass *common, sf_pass *rare, double *out, const double *x,
                         const double *y, size_t count);

#endif
