/* Laplace's law, by inversion: an exponential on each side. */
#ifndef RNGD_LAWS_LAPLACE_LAW_H
#define RNGD_LAWS_LAPLACE_LAW_H

#include "laws/bits.h"
#include "math/log.h"

LAW vf64 laplace_value(vf64 loc, vf64 scale, struct bits bits)
{
    vf64 q = centred_uniform(bits);
    return f64_fma(scale, f64_flip_sign(-sampler_log(1 - 2 * f64_abs(q)), q), loc);
}

#endif
