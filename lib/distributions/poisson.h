/* Poisson's distribution: the limit of the binomial, whose mathematics it shares. */
#ifndef RNGD_DISTRIBUTIONS_POISSON_H
#define RNGD_DISTRIBUTIONS_POISSON_H

#include "distributions/shared/counts.h"
#include "distributions/shared/inputs.h"

enum {
    POISSON_LAMBDA
};

#define POISSON_LAMBDA_DOMAIN REALS(0, 0x1p52, "a number from 0 to 2^52")

SIMD_INLINE struct count_setup poisson_setup_from(const struct inputs *in)
{
    return poisson_setup_of(real_input(in, POISSON_LAMBDA));
}

SIMD_LONG vi64 poisson_draw(const struct inputs *in)
{
    const struct count_setup setup = poisson_setup_from(in);
    return count_value(&setup, in->bits.b, in->side);
}

#endif
