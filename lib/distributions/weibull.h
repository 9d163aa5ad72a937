/* Weibull's distribution, by inversion: an exponential to the power 1 / alpha. */
#ifndef RNGD_DISTRIBUTIONS_WEIBULL_H
#define RNGD_DISTRIBUTIONS_WEIBULL_H

#include "distributions/exponential.h"
#include "distributions/shared/inputs.h"
#include "math/scaled_exp.h"

enum {
    WEIBULL_ALPHA,
    WEIBULL_SCALE
};

SIMD_INLINE vf64 weibull_log(vf64 alpha, vf64 exponential)
{
    return sampler_log(exponential) / alpha;
}

SIMD_LONG vf64 weibull_draw(const struct inputs *in)
{
    vf64 exponential = standard_exponential_value(in->bits);
    return scaled_exp(real_input(in, WEIBULL_SCALE),
                      weibull_log(real_input(in, WEIBULL_ALPHA), exponential));
}

#endif
