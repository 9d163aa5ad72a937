/* Lomax's distribution, by inversion: Pareto's from 1 upwards, less 1. */
#ifndef RNGD_DISTRIBUTIONS_LOMAX_H
#define RNGD_DISTRIBUTIONS_LOMAX_H

#include "distributions/pareto.h"

enum {
    LOMAX_ALPHA
};

/* Subtracting 1 costs about log2(alpha) bits, so a larger shape never adds the 1. */
#define LOMAX_SUBTRACTS_UP_TO 0x1p14

LAW vf64 lomax_draw(const struct inputs *in)
{
    const vf64 alpha = real_input(in, LOMAX_ALPHA), logarithm = pareto_log(alpha, in->bits);
    const vi64 is_steep = (vi64)(alpha > LOMAX_SUBTRACTS_UP_TO);
    const vf64 one = f64_splat(1), subtracted = f64_max(scaled_exp(one, logarithm), one) - 1;
    vu64 exponent; /* which is 0 for a steep shape, as the logarithm is then below 0.003 */

    if (!mask64_any(is_steep))
        return subtracted;
    return f64_select(is_steep, expm1_reduced(f64_min(logarithm, one), &exponent), subtracted);
}

#endif
