/*
 * Table look-up, with a different row in each lane. The portable forms here say what each operation
 * means. An instruction set may have quicker ones, which do the same arithmetic in each lane.
 */
#ifndef RNGD_SIMD_LOOK_UP_H
#define RNGD_SIMD_LOOK_UP_H

#include "simd/simd.h"

enum {
    F32_TABLE_ROWS = 32,
    F32_TABLE_COLUMNS = 8,
    F64_TABLE_ROWS = 16,
    F64_TABLE_COLUMNS = 4
};

/* A small table is stored both ways: some back ends load rows, and some permute columns. */
struct f32_table {
    float rows[F32_TABLE_ROWS][F32_TABLE_COLUMNS];
    float columns[F32_TABLE_COLUMNS][F32_TABLE_ROWS];
};

struct f64_table {
    double rows[F64_TABLE_ROWS][F64_TABLE_COLUMNS];
    double columns[F64_TABLE_COLUMNS][F64_TABLE_ROWS];
};

/* Where each lane's row of a large table starts. */
struct rows {
    const double *lane[LANES64];
};

#if defined(SIMD_AVX512)
#include "simd/avx512_look_up.h"
#elif defined(SIMD_AVX2)
#include "simd/avx2_look_up.h"
#else

SIMD_INLINE struct rows rows_at(const void *table, vu64 index, size_t width)
{
    struct rows rows;

    EACH_LANE (lane, LANES64)
        rows.lane[lane] = (const double *)table + index[lane] * width;
    return rows;
}

SIMD_INLINE vf64 load_column(struct rows rows, size_t column)
{
    vf64 values = {0};

    EACH_LANE (lane, LANES64)
        values[lane] = rows.lane[lane][column];
    return values;
}

/* Two adjacent columns. */
SIMD_INLINE void load_columns(struct rows rows, size_t column, vf64 *first, vf64 *second)
{
    *first = load_column(rows, column);
    *second = load_column(rows, column + 1);
}

/* Sets sums[j] to the polynomial in x whose coefficients are the columns j, j + 4, j + 8, ... */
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

/* Row index % F32_TABLE_ROWS. Columns that the caller does not use cost little or nothing. */
SIMD_INLINE void f32_table_row(const struct f32_table *table, vu32 index,
                               vf32 row[F32_TABLE_COLUMNS])
{
    UNROLLED
    for (size_t column = 0; column < F32_TABLE_COLUMNS; column++) {
        vf32 values = {0};
        EACH_LANE (lane, LANES32)
            values[lane] = table->rows[index[lane] % F32_TABLE_ROWS][column];
        row[column] = values;
    }
}

#endif

/* The first four columns. */
SIMD_INLINE void load_four_columns(struct rows rows, vf64 columns[4])
{
    sum_columns(rows, 1, f64_splat(0), columns);
}

#ifndef SIMD_PERMUTES_DOUBLES
/* Row index % F64_TABLE_ROWS. Columns that the caller does not use cost little or nothing. */
SIMD_INLINE void f64_table_row(const struct f64_table *table, vu64 index,
                               vf64 row[F64_TABLE_COLUMNS])
{
    struct rows rows =
        rows_at(table->rows, index & (uint64_t)(F64_TABLE_ROWS - 1), F64_TABLE_COLUMNS);

    load_columns(rows, 0, &row[0], &row[1]);
    load_columns(rows, 2, &row[2], &row[3]);
}
#endif

#endif
