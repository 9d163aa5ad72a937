/* The inversion of counts for fixed parameters: the CDF is tabled, and searched on b itself. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_COUNT_TABLE_H
#define RNGD_DISTRIBUTIONS_SHARED_COUNT_TABLE_H

#include <string.h>

#include "distributions/shared/count_inversion.h"

enum {
    GUIDE_BITS = 8
};

struct count_table {
    struct masses first;
    uint64_t limits[INVERSION_TERMS]; /* the least b that gives more than k */
    uint8_t guide[1 << GUIDE_BITS];   /* the least k for the top bits of b */
};

SIMD_INLINE void tabulate_counts(struct count_table *table, const struct masses *first)
{
    struct masses masses = *first;
    double cumulative = masses.mass[0];
    size_t guided = 0, k = 0;

    table->first = masses;
    for (; cumulative < UPPER_TAIL; k++) {
        /* u is a multiple of 2^-53, so rounding up to one changes no comparison. */
        double steps = -f64_floor(f64_splat(cumulative) * -0x1p53)[0];
        table->limits[k] = (uint64_t)(int64_t)steps << 11;

        size_t reach = (size_t)((table->limits[k] - 1) >> (64 - GUIDE_BITS)) + 1;
        memset(table->guide + guided, (int)k, reach - guided);
        guided = reach;
        next_mass(&masses);
        cumulative += masses.mass[0];
    }
    table->limits[k] = UINT64_MAX;
    memset(table->guide + guided, (int)k, sizeof table->guide - guided);
}

SIMD_RARE uint64_t look_up_upper_tail(const struct count_table *table, uint64_t b)
{
    return invert_upper_tail(&table->first, u64_splat(b))[0];
}

/* What invert_count() gives. */
SIMD_INLINE uint64_t look_up_count(const struct count_table *table, uint64_t b)
{
    if (__builtin_expect(b >= (uint64_t)(UPPER_TAIL * 0x1p64), false))
        return look_up_upper_tail(table, b);

    uint64_t k = table->guide[b >> (64 - GUIDE_BITS)];
    k += b >= table->limits[k]; /* the usual step needs no branch */
    while (__builtin_expect(b >= table->limits[k], false))
        k++;
    return k;
}

#endif
