/* Laplace's distribution, by inversion: an exponential on each side. */
#ifndef RNGD_DISTRIBUTIONS_LAPLACE_H
#define RNGD_DISTRIBUTIONS_LAPLACE_H

#include "distributions/shared/inputs.h"
#include "math/log.h"

LAW vf64 laplace_draw(const struct inputs *in)
{
    vf64 q = centred_uniform(in->bits), size = -sampler_log(1 - 2 * f64_abs(q));
    return f64_fma(real_input(in, SCALE), f64_flip_sign(size, q), real_input(in, LOCATION));
}

#endif
