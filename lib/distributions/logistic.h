/* The logistic distribution, by inversion. The odds go in less 1, so values near the centre keep
 * digits. */
#ifndef RNGD_DISTRIBUTIONS_LOGISTIC_H
#define RNGD_DISTRIBUTIONS_LOGISTIC_H

#include "distributions/shared/inputs.h"
#include "math/log.h"

SIMD_INLINE vf64 logistic_excess_odds(struct bits bits)
{
    vf64 size = f64_abs(centred_uniform(bits));
    return 2 * size / (0.5 - size);
}

SIMD_INLINE vf64 logistic_of(vf64 loc, vf64 scale, vf64 excess_odds, struct bits bits)
{
    return f64_fma(scale, f64_flip_sign(sampler_log1p(excess_odds), centred_uniform(bits)), loc);
}

SIMD_LONG vf64 logistic_draw(const struct inputs *in)
{
    return logistic_of(real_input(in, LOCATION), real_input(in, SCALE),
                       logistic_excess_odds(in->bits), in->bits);
}

#endif
