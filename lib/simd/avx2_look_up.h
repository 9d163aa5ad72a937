/*
 * AVX2 loads along the rows and transposes afterwards, which beats its gathers and which compilers
 * do not find alone. look_up.h says what each operation means. Include that instead.
 */

SIMD_INLINE struct rows rows_at(const void *table, vu64 index, size_t width)
{
    vu64 offset = index * (width * sizeof(double));
    struct rows rows;

    EACH_LANE (lane, LANES64)
        rows.lane[lane] = (const double *)((const char *)table + offset[lane]);
    return rows;
}

SIMD_INLINE vf64 load_column(struct rows rows, size_t column)
{
    return (vf64){rows.lane[0][column], rows.lane[1][column], rows.lane[2][column],
                  rows.lane[3][column]};
}

SIMD_INLINE void interleave(vf64 a, vf64 b, vf64 *evens, vf64 *odds)
{
    *evens = _mm256_unpacklo_pd(a, b);
    *odds = _mm256_unpackhi_pd(a, b);
}

SIMD_INLINE void load_columns(struct rows rows, size_t column, vf64 *first, vf64 *second)
{
    interleave(_mm256_loadu2_m128d(rows.lane[2] + column, rows.lane[0] + column),
               _mm256_loadu2_m128d(rows.lane[3] + column, rows.lane[1] + column), first, second);
}

SIMD_INLINE void sum_columns(struct rows rows, size_t terms, vf64 x, vf64 sums[4])
{
    vf64 along[4];

    UNROLLED_FOR (lane, 4) {
        const double *row = rows.lane[lane];
        along[lane] = f64_load(row + 4 * (terms - 1));
        UNROLLED
        for (size_t k = terms - 1; k > 0; k--)
            along[lane] = f64_fma(along[lane], f64_splat(x[lane]), f64_load(row + 4 * (k - 1)));
    }
    interleave(_mm256_permute2f128_pd(along[0], along[2], 0x20),
               _mm256_permute2f128_pd(along[1], along[3], 0x20), &sums[0], &sums[1]);
    interleave(_mm256_permute2f128_pd(along[0], along[2], 0x31),
               _mm256_permute2f128_pd(along[1], along[3], 0x31), &sums[2], &sums[3]);
}

SIMD_INLINE void f32_table_row(const struct f32_table *table, vu32 index,
                               vf32 row[F32_TABLE_COLUMNS])
{
    uint32_t starts[LANES32];

    u32_store(starts, index % F32_TABLE_ROWS * F32_TABLE_COLUMNS);
    __asm__("" : "+m"(starts)); /* loading the lanes is quicker than extracting them */
    UNROLLED
    for (size_t column = 0; column < F32_TABLE_COLUMNS; column += 4) {
        const float *from = (const float *)table->rows + column;
        vf32 along[4];

        UNROLLED_FOR (lane, 4)
            along[lane] = _mm256_loadu2_m128(from + starts[lane + 4], from + starts[lane]);
        vf32 low = _mm256_unpacklo_ps(along[0], along[1]);
        vf32 high = _mm256_unpackhi_ps(along[0], along[1]);
        vf32 next_low = _mm256_unpacklo_ps(along[2], along[3]);
        vf32 next_high = _mm256_unpackhi_ps(along[2], along[3]);
        row[column] = _mm256_shuffle_ps(low, next_low, 0x44);
        row[column + 1] = _mm256_shuffle_ps(low, next_low, 0xEE);
        row[column + 2] = _mm256_shuffle_ps(high, next_high, 0x44);
        row[column + 3] = _mm256_shuffle_ps(high, next_high, 0xEE);
    }
}
