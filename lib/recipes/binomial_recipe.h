/* The inputs of the binomial law. */
#ifndef RNGD_RECIPES_BINOMIAL_RECIPE_H
#define RNGD_RECIPES_BINOMIAL_RECIPE_H

#include "laws/count_law.h"
#include "recipes/inputs.h"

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

SIMD_INLINE struct count_law binomial_set_up(const struct inputs *in)
{
    return binomial_law_of(integer_input(in, BINOMIAL_N), real_input(in, BINOMIAL_P));
}

SIMD_LONG vi64 binomial_recipe(const struct inputs *in)
{
    const struct count_law law = binomial_set_up(in);
    return count_value(&law, in->bits.b, in->side);
}

#endif
