/* The lognormal law: e to the power of a normal value. */
#ifndef RNGD_LAWS_LOGNORMAL_LAW_H
#define RNGD_LAWS_LOGNORMAL_LAW_H

#include "laws/normal_law.h"
#include "math/exp.h"

SIMD_INLINE vf64 lognormal_of(vf64 mu, vf64 sigma, vf64 z)
{
    return sampler_exp_anywhere(normal_of(mu, sigma, z));
}

LAW vf64 lognormal_value(vf64 mu, vf64 sigma, struct bits bits)
{
    return lognormal_of(mu, sigma, standard_normal_value(bits));
}

/* For the narrow types, only the quantile is in float32. */
LAW vf64 lognormal_value_narrow(vf64 mu, vf64 sigma, struct bits bits)
{
    return lognormal_of(mu, sigma, f64_from_f32(standard_normal_value_f32(word_of(bits))));
}

#endif
