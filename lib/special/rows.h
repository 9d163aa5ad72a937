/*
 * Table look-up, with a different row in each lane.
 *
 * With four lanes it pays to load along the rows and transpose afterwards, which compilers do not
 * find alone. Either way each lane sees the same operations, so the bits are the same.
 */
#ifndef RNGD_SPECIAL_ROWS_H
#define RNGD_SPECIAL_ROWS_H

#include "special/lanes.h"

/* Where each lane's row starts. */
struct rows {
    const double *lane[LANES64];
};

SIMD_INLINE struct rows rows_at(const void *table, vu64 index, size_t width)
{
    vu64 offset = index * (width * sizeof(double));
    struct rows rows;

    UNROLLED
    for (int i = 0; i < LANES64; i++)
        rows.lane[i] = (const double *)((const char *)table + offset[i]);
    return rows;
}

SIMD_INLINE vf64 load_column(struct rows rows, size_t column)
{
    vf64 values = {0};

    UNROLLED
    for (int i = 0; i < LANES64; i++)
        values[i] = rows.lane[i][column];
    return values;
}

/*
 * load_columns reads two adjacent columns. sum_columns sets sums[j] to the polynomial in x whose
 * coefficients are the columns j, j + 4, j + 8, ..., for each j < 4.
 */
#if LANES64 == 4

SIMD_INLINE void interleave(vf64 a, vf64 b, vf64 *evens, vf64 *odds)
{
    *evens = (vf64){a[0], b[0], a[2], b[2]};
    *odds = (vf64){a[1], b[1], a[3], b[3]};
}

SIMD_INLINE vf64 low_halves(vf64 a, vf64 b)
{
    return (vf64){a[0], a[1], b[0], b[1]};
}

SIMD_INLINE vf64 high_halves(vf64 a, vf64 b)
{
    return (vf64){a[2], a[3], b[2], b[3]};
}

SIMD_INLINE vf64 load_pairs(const double *a, const double *b)
{
    double __attribute__((vector_size(16))) low, high;

    __builtin_memcpy(&low, a, sizeof low);
    __builtin_memcpy(&high, b, sizeof high);
    return (vf64){low[0], low[1], high[0], high[1]};
}

SIMD_INLINE void load_columns(struct rows rows, size_t column, vf64 *first, vf64 *second)
{
    interleave(load_pairs(rows.lane[0] + column, rows.lane[2] + column),
               load_pairs(rows.lane[1] + column, rows.lane[3] + column), first, second);
}

SIMD_INLINE void sum_columns(struct rows rows, size_t terms, vf64 x, vf64 sums[4])
{
    vf64 lane[4];

    UNROLLED
    for (int i = 0; i < 4; i++) {
        lane[i] = f64_load(rows.lane[i] + 4 * (terms - 1));
        UNROLLED
        for (size_t k = terms - 1; k > 0; k--)
            lane[i] = f64_fma(lane[i], f64_splat(x[i]), f64_load(rows.lane[i] + 4 * (k - 1)));
    }
    interleave(low_halves(lane[0], lane[2]), low_halves(lane[1], lane[3]), &sums[0], &sums[1]);
    interleave(high_halves(lane[0], lane[2]), high_halves(lane[1], lane[3]), &sums[2], &sums[3]);
}

#else

SIMD_INLINE void load_columns(struct rows rows, size_t column, vf64 *first, vf64 *second)
{
    *first = load_column(rows, column);
    *second = load_column(rows, column + 1);
}

SIMD_INLINE void sum_columns(struct rows rows, size_t terms, vf64 x, vf64 sums[4])
{
    UNROLLED
    for (size_t j = 0; j < 4; j++) {
        sums[j] = load_column(rows, 4 * (terms - 1) + j);
        UNROLLED
        for (size_t k = terms - 1; k > 0; k--)
            sums[j] = f64_fma(sums[j], x, load_column(rows, 4 * (k - 1) + j));
    }
}

#endif

#endif
