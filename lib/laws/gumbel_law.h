/* Gumbel's law of maxima, by inversion: -ln(-ln v). */
#ifndef RNGD_LAWS_GUMBEL_LAW_H
#define RNGD_LAWS_GUMBEL_LAW_H

#include "laws/bits.h"
#include "math/log.h"

SIMD_INLINE vf64 gumbel_exponential(struct bits bits)
{
    return -sampler_log(open_uniform(bits));
}

SIMD_INLINE vf64 gumbel_of(vf64 loc, vf64 scale, vf64 exponential)
{
    return f64_fma(scale, -sampler_log(exponential), loc);
}

LAW vf64 gumbel_value(vf64 loc, vf64 scale, struct bits bits)
{
    return gumbel_of(loc, scale, gumbel_exponential(bits));
}

#endif
