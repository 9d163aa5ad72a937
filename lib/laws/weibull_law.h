/* Weibull's law, by inversion: an exponential to the power 1 / alpha. */
#ifndef RNGD_LAWS_WEIBULL_LAW_H
#define RNGD_LAWS_WEIBULL_LAW_H

#include "laws/exponential_law.h"
#include "math/scaled_exp.h"

SIMD_INLINE vf64 weibull_log(vf64 alpha, vf64 exponential)
{
    return sampler_log(exponential) / alpha;
}

LAW vf64 weibull_value(vf64 alpha, vf64 scale, struct bits bits)
{
    return scaled_exp(scale, weibull_log(alpha, standard_exponential_value(bits)));
}

#endif
