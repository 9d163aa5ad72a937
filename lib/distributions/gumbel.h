/* Gumbel's distribution of maxima, by inversion: -ln(-ln v). */
#ifndef RNGD_DISTRIBUTIONS_GUMBEL_H
#define RNGD_DISTRIBUTIONS_GUMBEL_H

#include "distributions/shared/inputs.h"
#include "math/log.h"

SIMD_INLINE vf64 gumbel_exponential(struct bits bits)
{
    return -sampler_log(open_uniform(bits));
}

SIMD_INLINE vf64 gumbel_of(vf64 loc, vf64 scale, vf64 exponential)
{
    return f64_fma(scale, -sampler_log(exponential), loc);
}

SIMD_LONG vf64 gumbel_draw(const struct inputs *in)
{
    return gumbel_of(real_input(in, LOCATION), real_input(in, SCALE), gumbel_exponential(in->bits));
}

#endif
