/* The binomial distribution. It shares its mathematics with Poisson's, in shared/counts.h. */
#ifndef RNGD_DISTRIBUTIONS_BINOMIAL_H
#define RNGD_DISTRIBUTIONS_BINOMIAL_H

#include "distributions/shared/counts.h"
#include "distributions/shared/inputs.h"

enum {
    BINOMIAL_N,
    BINOMIAL_P,
    BINOMIAL_PARAM_DTYPE
};

#define BINOMIAL_N_DOMAIN INTEGERS(0, INT64_C(1) << 53, "a whole number from 0 to 2^53")
#define BINOMIAL_P_DOMAIN PROBABILITIES

/* The choices of BINOMIAL_PARAM_DTYPE. */
enum {
    PARAMS_IN_FLOAT32,
    PARAMS_IN_FLOAT64
};

SIMD_INLINE struct count_setup binomial_setup_from(const struct inputs *in)
{
    return binomial_setup_of(integer_input(in, BINOMIAL_N), real_input(in, BINOMIAL_P));
}

SIMD_LONG vi64 binomial_draw(const struct inputs *in)
{
    const struct count_setup setup = binomial_setup_from(in);
    return count_value(&setup, in->bits.b, in->side);
}

#endif
