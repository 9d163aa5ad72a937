/* The exponential distribution, by inversion. v is open and 1 - v exact, so both tails keep their
 * digits. */
#ifndef RNGD_DISTRIBUTIONS_EXPONENTIAL_H
#define RNGD_DISTRIBUTIONS_EXPONENTIAL_H

#include "distributions/shared/inputs.h"
#include "math/log.h"

enum {
    EXPONENTIAL_SCALE
};

#define EXPONENTIAL_SCALE_DOMAIN NONNEGATIVE_REALS

LAW vf64 standard_exponential_value(struct bits bits)
{
    return -sampler_log(1 - open_uniform(bits));
}

LAW vf64 exponential_draw(const struct inputs *in)
{
    return real_input(in, EXPONENTIAL_SCALE) * standard_exponential_value(in->bits);
}

#endif
