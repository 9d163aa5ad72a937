/* The lognormal distribution: e to the power of a normal value. */
#ifndef RNGD_DISTRIBUTIONS_LOGNORMAL_H
#define RNGD_DISTRIBUTIONS_LOGNORMAL_H

#include "distributions/normal.h"
#include "distributions/shared/inputs.h"
#include "math/exp.h"

enum {
    LOGNORMAL_MU,
    LOGNORMAL_SIGMA
};

#define LOGNORMAL_MU_DOMAIN FINITE_REALS
#define LOGNORMAL_SIGMA_DOMAIN NONNEGATIVE_REALS

SIMD_INLINE vf64 lognormal_of(vf64 mu, vf64 sigma, vf64 z)
{
    return sampler_exp_anywhere(normal_of(mu, sigma, z));
}

/* For the narrow types, only the quantile is in float32. */
SIMD_LONG vf64 lognormal_draw(const struct inputs *in)
{
    vf64 z = in->is_narrow ? f64_from_f32(standard_normal_value_f32(word_of(in->bits)))
                           : standard_normal_value(in->bits);
    return lognormal_of(real_input(in, LOGNORMAL_MU), real_input(in, LOGNORMAL_SIGMA), z);
}

#endif
