/* Counts of a small mean: the least k at which the CDF is above u. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_COUNT_INVERSION_H
#define RNGD_DISTRIBUTIONS_SHARED_COUNT_INVERSION_H

#include <math.h>

#include "distributions/shared/bits.h"

#define INVERSION_LIMIT 10.0
/* From this u up, a sum from 0 would have lost the tail's digits, so the search starts above. */
#define UPPER_TAIL (1 - 0x1p-20)

enum {
    /* With a mean below 10, the counts from here up have a probability below 2^-90. */
    INVERSION_TERMS = 64
};

/* The probabilities of k = 0, 1, ... in turn. */
struct masses {
    vf64 mass, trials_left, odds;
    double k;
    double trials_used; /* by each count: 1, or 0 in Poisson's limit */

    /* Without replacement, the odds are those of what is left in an urn. */
    bool from_urn;
    vf64 good_left, bad_left;
};

SIMD_INLINE void next_mass(struct masses *masses)
{
    if (masses->from_urn) {
        masses->odds = masses->good_left / masses->bad_left;
        masses->good_left -= 1.0;
        masses->bad_left += 1.0;
    }
    masses->k += 1;
    masses->mass *= masses->trials_left * masses->odds * (1 / masses->k);
    masses->trials_left -= masses->trials_used;
}

/* Sums from the top down, against all 64 bits of 1 - u. */
SIMD_RARE vu64 invert_upper_tail(const struct masses *first, vu64 b)
{
    struct masses masses = *first;
    vf64 mass[INVERSION_TERMS], rest = (f64_from_u64(~b) + 0.5) * 0x1p-64, above = f64_splat(0);
    vu64 count = u64_splat(0);

    NOT_UNROLLED
    for (size_t k = 0; k < INVERSION_TERMS; k++, next_mass(&masses))
        mass[k] = masses.mass;
    NOT_UNROLLED
    for (size_t k = INVERSION_TERMS - 1; k > 0; k--) {
        above += mass[k];
        count -= (vu64)(above >= rest);
    }
    return count;
}

/* The masses need make sense only in the lanes that are `wanted`. */
SIMD_INLINE vu64 invert_count(const struct masses first, vu64 b, vi64 wanted)
{
    vf64 u = half_open_f64(b);
    vi64 upper = wanted & (vi64)(u >= UPPER_TAIL);
    struct masses masses = first;
    vf64 cumulative = masses.mass;
    vu64 k = u64_splat(0);

    /* Four steps between tests, because a mispredicted exit costs more than they do. */
    u = f64_select(upper | ~wanted, f64_splat(NAN), u);
    while (mask64_any((vi64)(cumulative <= u))) {
        UNROLLED_FOR (step, 4) {
            k -= (vu64)(cumulative <= u);
            next_mass(&masses);
            cumulative += masses.mass;
        }
    }
    return mask64_any(upper) ? k | (invert_upper_tail(&first, b) & (vu64)upper) : k;
}

#endif
