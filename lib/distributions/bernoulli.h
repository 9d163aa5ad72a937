/* A coin flip: 1 if b 2^-64 < p, compared exactly. */
#ifndef RNGD_DISTRIBUTIONS_BERNOULLI_H
#define RNGD_DISTRIBUTIONS_BERNOULLI_H

#include "distributions/shared/inputs.h"

enum {
    BERNOULLI_P
};

#define BERNOULLI_P_DOMAIN PROBABILITIES

LAW vi64 bernoulli_value(vf64 p, struct bits bits)
{
    vf64 head = ulps_above(0x1p20, bits.b >> 32) - 0x1p20;
    vf64 tail = ulps_above(0x1p-12, bits.b & UINT32_MAX) - 0x1p-12;

    /* head is a multiple of p's ulp, so the difference is exact unless it is negative. */
    return (vi64)(tail < p - head) & 1;
}

LAW vi64 bernoulli_draw(const struct inputs *in)
{
    return bernoulli_value(real_input(in, BERNOULLI_P), in->bits);
}

#endif
