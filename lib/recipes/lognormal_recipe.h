/* The inputs of the lognormal law. */
#ifndef RNGD_RECIPES_LOGNORMAL_RECIPE_H
#define RNGD_RECIPES_LOGNORMAL_RECIPE_H

#include "laws/lognormal_law.h"
#include "recipes/inputs.h"

enum {
    LOGNORMAL_MU,
    LOGNORMAL_SIGMA
};

#define LOGNORMAL_MU_DOMAIN FINITE_REALS
#define LOGNORMAL_SIGMA_DOMAIN NONNEGATIVE_REALS

SIMD_LONG vf64 lognormal_recipe(const struct inputs *in)
{
    vf64 mu = real_input(in, LOGNORMAL_MU), sigma = real_input(in, LOGNORMAL_SIGMA);

    return in->is_narrow ? lognormal_value_narrow(mu, sigma, in->bits)
                         : lognormal_value(mu, sigma, in->bits);
}

#endif
