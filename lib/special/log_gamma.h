/* The logarithm of the gamma function, which gamma and polygamma exponentiate. */
#ifndef RNGD_SPECIAL_LOG_GAMMA_H
#define RNGD_SPECIAL_LOG_GAMMA_H

#include "special/pieces.h"

/*
 * ln gamma x with an absolute error fit for exponentiation, for a normalized x within the pieces.
 * Their linear terms are too large to round, so those are stored apart and multiplied exactly.
 */
SIMD_INLINE struct dd log_gamma(struct dd x)
{
    struct place place = pieces_locate(&log_gamma_pieces, x.hi);
    vf64 slope = load_column(pieces_rows(&log_gamma_pieces, place), PIECE_SLOPE);
    struct dd linear = dd_times((struct dd){place.from_node, x.lo}, slope);

    place.from_node += x.lo;
    struct dd rest = pieces_evaluate(&log_gamma_pieces, place);

    /* The terms fall in size, except where all are so small that the order does not matter. */
    struct dd line = fast_two_sum(rest.hi, linear.hi);
    struct dd sum = fast_two_sum(line.hi, rest.lo);
    return (struct dd){sum.hi, sum.lo + (line.lo + linear.lo)};
}

/* x stirlerr x, for x >= 128. */
SIMD_INLINE struct dd x_stirlerr_far(vf64 x)
{
    vf64 u = 1.0 / (x * x);
    struct dd sum = dd_constant(twelfth_parts);

    sum.lo = f64_fma(u, POLYNOMIAL(u, stirlerr_series), sum.lo);
    return sum;
}

#endif
