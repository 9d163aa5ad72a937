/* The logistic law, by inversion. The odds go in less 1, so values near the centre keep digits. */
#ifndef RNGD_LAWS_LOGISTIC_LAW_H
#define RNGD_LAWS_LOGISTIC_LAW_H

#include "laws/bits.h"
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

LAW vf64 logistic_value(vf64 loc, vf64 scale, struct bits bits)
{
    return logistic_of(loc, scale, logistic_excess_odds(bits), bits);
}

#endif
