/* Cauchy's distribution, by inversion: tan(pi (v - 1/2)). */
#ifndef RNGD_DISTRIBUTIONS_CAUCHY_H
#define RNGD_DISTRIBUTIONS_CAUCHY_H

#include "distributions/shared/inputs.h"
#include "math/sincos.h"

LAW vf64 cauchy_draw(const struct inputs *in)
{
    struct sincos angle = sincos_of_half_turns(centred_uniform(in->bits));
    return f64_fma(real_input(in, SCALE), angle.sin / angle.cos, real_input(in, LOCATION));
}

#endif
