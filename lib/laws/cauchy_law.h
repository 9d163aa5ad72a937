/* Cauchy's law, by inversion: tan(pi (v - 1/2)). */
#ifndef RNGD_LAWS_CAUCHY_LAW_H
#define RNGD_LAWS_CAUCHY_LAW_H

#include "laws/bits.h"
#include "math/sincos.h"

LAW vf64 cauchy_value(vf64 loc, vf64 scale, struct bits bits)
{
    struct sincos angle = sincos_of_half_turns(centred_uniform(bits));
    return f64_fma(scale, angle.sin / angle.cos, loc);
}

#endif
