/*
 * AVX-512 holds a small table's column in two registers, and permutes it. Of a large table it loads
 * along the rows, several to a vector, and transposes. look_up.h says what each operation means.
 * Include that instead.
 */

SIMD_INLINE struct rows rows_at(const void *table, vu64 index, size_t width)
{
    uint64_t starts[LANES64];
    struct rows rows;

    u64_store(starts, index * width);
    __asm__("" : "+m"(starts)); /* loading the lanes is quicker than extracting them */
    EACH_LANE (lane, LANES64)
        rows.lane[lane] = (const double *)table + starts[lane];
    return rows;
}

SIMD_INLINE vf64 join_halves(__m256d low, __m256d high)
{
    return _mm512_insertf64x4(_mm512_castpd256_pd512(low), high, 1);
}

/* Two adjacent columns of every other lane. */
SIMD_INLINE vf64 load_pairs(const double *const *lane, size_t column)
{
    return join_halves(_mm256_loadu2_m128d(lane[2] + column, lane[0] + column),
                       _mm256_loadu2_m128d(lane[6] + column, lane[4] + column));
}

SIMD_INLINE void load_columns(struct rows rows, size_t column, vf64 *first, vf64 *second)
{
    vf64 evens = load_pairs(rows.lane, column), odds = load_pairs(rows.lane + 1, column);

    *first = _mm512_unpacklo_pd(evens, odds);
    *second = _mm512_unpackhi_pd(evens, odds);
}

/* Rows have an even width, so the column's partner is there to be read. */
SIMD_INLINE vf64 load_column(struct rows rows, size_t column)
{
    vf64 pair[2];

    load_columns(rows, column & ~(size_t)1, &pair[0], &pair[1]);
    return pair[column & 1];
}

/* Four sums of one lane, then four of the lane two further on. */
SIMD_INLINE vf64 sum_two_rows(struct rows rows, size_t terms, vf64 x, int lane)
{
    const double *low = rows.lane[lane], *high = rows.lane[lane + 2];
    vf64 spread = _mm512_permutexvar_pd((__m512i)((vi64){0, 0, 0, 0, 2, 2, 2, 2} + lane), x);
    vf64 sum = {0};

    UNROLLED
    for (size_t k = terms; k > 0; k--) {
        vf64 term =
            join_halves(_mm256_loadu_pd(low + 4 * (k - 1)), _mm256_loadu_pd(high + 4 * (k - 1)));
        sum = k == terms ? term : f64_fma(sum, spread, term);
    }
    return sum;
}

SIMD_INLINE void sum_columns(struct rows rows, size_t terms, vf64 x, vf64 sums[4])
{
    vf64 a = sum_two_rows(rows, terms, x, 0), b = sum_two_rows(rows, terms, x, 1);
    vf64 c = sum_two_rows(rows, terms, x, 4), d = sum_two_rows(rows, terms, x, 5);
    vf64 evens = _mm512_unpacklo_pd(a, b), next_evens = _mm512_unpacklo_pd(c, d);
    vf64 odds = _mm512_unpackhi_pd(a, b), next_odds = _mm512_unpackhi_pd(c, d);
    const __m512i first = (__m512i)(vi64){0, 1, 4, 5, 8, 9, 12, 13};
    const __m512i second = (__m512i)(vi64){2, 3, 6, 7, 10, 11, 14, 15};

    sums[0] = _mm512_permutex2var_pd(evens, first, next_evens);
    sums[1] = _mm512_permutex2var_pd(odds, first, next_odds);
    sums[2] = _mm512_permutex2var_pd(evens, second, next_evens);
    sums[3] = _mm512_permutex2var_pd(odds, second, next_odds);
}

SIMD_INLINE void f32_table_row(const struct f32_table *table, vu32 index,
                               vf32 row[F32_TABLE_COLUMNS])
{
    UNROLLED
    for (size_t column = 0; column < F32_TABLE_COLUMNS; column++) {
        const float *from = table->columns[column];
        row[column] = _mm512_permutex2var_ps(f32_load(from), (__m512i)index, f32_load(from + 16));
    }
}

#define SIMD_PERMUTES_DOUBLES

SIMD_INLINE void f64_table_row(const struct f64_table *table, vu64 index,
                               vf64 row[F64_TABLE_COLUMNS])
{
    UNROLLED
    for (size_t column = 0; column < F64_TABLE_COLUMNS; column++) {
        const double *from = table->columns[column];
        row[column] = _mm512_permutex2var_pd(f64_load(from), (__m512i)index, f64_load(from + 8));
    }
}
