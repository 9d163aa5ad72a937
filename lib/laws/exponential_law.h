/* The exponential law, by inversion. v is open and 1 - v exact, so both tails keep their digits. */
#ifndef RNGD_LAWS_EXPONENTIAL_LAW_H
#define RNGD_LAWS_EXPONENTIAL_LAW_H

#include "laws/bits.h"
#include "math/log.h"

LAW vf64 standard_exponential_value(struct bits bits)
{
    return -sampler_log(1 - open_uniform(bits));
}

LAW vf64 exponential_value(vf64 scale, struct bits bits)
{
    return scale * standard_exponential_value(bits);
}

#endif
