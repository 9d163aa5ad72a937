/*
 * Cholesky's factor of a symmetric matrix, from its lower triangle. Each element has the earlier
 * columns taken from it in order, by one fma each, so the bits are those of the plainest loop.
 */
#ifndef RNGD_METHODS_CHOLESKY_H
#define RNGD_METHODS_CHOLESKY_H

#include "simd/simd.h"

/* Sizes are relative: to `unit`, or if that is 0, to the diagonal elements concerned. */
struct cholesky_rules {
    bool pivots;        /* the largest that is left goes next. If not, the rank must be full */
    double least_pivot; /* it stops at one that is no larger */
    double rounding;    /* the most that may then be left of any element */
    double unit;
};

struct cholesky {
    size_t width, rank;
    double *packed;       /* the lower triangle, column after column */
    size_t *order;        /* which of the matrix's rows each of the factor's is */
    double *rest, *units; /* what is left of the diagonal, and what that is measured against */
};

static inline size_t cholesky_bytes(size_t width)
{
    return (width * (width + 1) / 2 + 3 * width) * sizeof(double);
}

/* It is indexed by row, from j on. */
static inline double *cholesky_column(const struct cholesky *factor, size_t j)
{
    return factor->packed + j * factor->width - j * (j + 1) / 2;
}

/* False if the matrix breaks the rules. The factor lives in `memory`, of cholesky_bytes(). */
bool PER_BACKEND(cholesky)(struct cholesky *factor, const double *matrix, size_t width,
                           struct cholesky_rules rules, void *memory);

#endif
