/* Binomial and Poisson counts of a small mean: the least k at which the CDF is above u. */
#ifndef RNGD_SAMPLERS_COUNT_INVERSION_H
#define RNGD_SAMPLERS_COUNT_INVERSION_H

#include "core/distribution.h"
#include "math/convert.h"
#include "simd/worklist.h"

#define INVERSION_LIMIT 10.0
/* From this u up, a sum from 0 would have lost the tail's digits, so the search starts above. */
#define UPPER_TAIL (1 - 0x1p-20)

enum {
    /* With a mean below 10, the counts from here up have a probability below 2^-90. */
    INVERSION_TERMS = 64,
    GUIDE_BITS = 8,
};

/* The probabilities of k = 0, 1, ... in turn. */
struct masses {
    vf64 mass, trials_left, odds;
    double k;
    double trials_used; /* by each count: 1, or 0 in Poisson's limit */
};

SIMD_INLINE void next_mass(struct masses *masses)
{
    masses->k += 1;
    masses->mass *= masses->trials_left * masses->odds * (1 / masses->k);
    masses->trials_left -= masses->trials_used;
}

/* Sums from the top down, against all 64 bits of 1 - u. */
static uint64_t invert_upper_tail(const struct masses *first, size_t lane, uint64_t b)
{
    struct masses masses = *first;
    double mass[INVERSION_TERMS], rest = ((double)~b + 0.5) * 0x1p-64, above = 0;
    uint64_t k = 0;

    for (; k < INVERSION_TERMS; k++, next_mass(&masses))
        mass[k] = masses.mass[lane];
    do
        above += mass[--k];
    while (k > 0 && above < rest);
    return k;
}

SIMD_INLINE vu64 invert(const struct masses first, vu64 b)
{
    vf64 u = half_open_f64(b);
    vi64 upper = (vi64)(u >= UPPER_TAIL);
    struct masses masses = first;
    vf64 cumulative = masses.mass;
    vu64 k = {0};

    /* Four steps between tests, because a mispredicted exit costs more than they do. */
    u = f64_select(upper, f64_splat(0), u);
    while (mask64_any((vi64)(cumulative <= u))) {
        EACH_LANE (step, 4) {
            k -= (vu64)(cumulative <= u);
            next_mass(&masses);
            cumulative += masses.mass;
        }
    }
    for (size_t lane = 0; mask64_any(upper) && lane < LANES64; lane++) {
        if (upper[lane])
            k[lane] = invert_upper_tail(&first, lane, b[lane]);
    }
    return k;
}

/* The same search for fixed parameters, on b itself. */
struct table {
    struct masses first;
    uint64_t limits[INVERSION_TERMS]; /* the least b that gives more than k */
    uint8_t guide[1 << GUIDE_BITS];   /* the least k for the top bits of b */
};

static void tabulate(struct table *table, const struct masses *first)
{
    struct masses masses = *first;
    double cumulative = masses.mass[0];
    size_t guided = 0, k = 0;

    table->first = masses;
    for (; cumulative < UPPER_TAIL; k++) {
        /* u is a multiple of 2^-53, so rounding up to one changes no comparison. */
        double steps = -f64_floor(f64_splat(-0x1p53 * cumulative))[0];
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

/* Writes origin + sign * k for each value. */
SIMD_INLINE void look_up(int64_t *restrict out, const struct block *block,
                         const struct table *table, int64_t origin, int64_t sign)
{
    const uint64_t upper_tail = (uint64_t)(UPPER_TAIL * 0x1p64);
    const uint64_t *bits = block->b;

    for (size_t i = 0, count = block->count; i < count; i++) {
        uint64_t b = bits[i], k = table->guide[b >> (64 - GUIDE_BITS)];
        if (__builtin_expect(b >= upper_tail, false)) {
            k = invert_upper_tail(&table->first, 0, b);
        } else {
            k += b >= table->limits[k]; /* the usual step needs no branch */
            while (__builtin_expect(b >= table->limits[k], false))
                k++;
        }
        out[i] = origin + sign * (int64_t)k;
    }
}

#endif
