/* The failures before success n: a Poisson count, whose mean is gamma with shape n. */
#ifndef RNGD_LAWS_NEGATIVE_BINOMIAL_LAW_H
#define RNGD_LAWS_NEGATIVE_BINOMIAL_LAW_H

#include "laws/count_law.h"
#include "laws/gamma_law.h"

/* The largest mean that Poisson's law takes. */
#define NEGATIVE_BINOMIAL_MEAN_MAX 0x1p52

SIMD_INLINE vf64 negative_binomial_odds(vf64 p)
{
    return (1 - p) / p;
}

/* No mean is larger, since the normal behind a gamma value is below 8.3. */
SIMD_INLINE vf64 negative_binomial_reach(vf64 n, vf64 p)
{
    return (n + 9 * f64_sqrt(n) + 60) * negative_binomial_odds(p);
}

LAW vi64 negative_binomial_value(vf64 n, vf64 p, vu64 b, struct side side)
{
    const struct count_law poisson =
        poisson_law_of(gamma_value(n, negative_binomial_odds(p), b, side));
    const vu64 count_bits = side_block(side, 0).second; /* which the gamma leaves */

    return count_value(&poisson, count_bits, side_with_bits(side, count_bits));
}

#endif
