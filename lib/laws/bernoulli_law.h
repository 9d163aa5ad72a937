/* A coin flip: 1 if b 2^-64 < p, compared exactly. */
#ifndef RNGD_LAWS_BERNOULLI_LAW_H
#define RNGD_LAWS_BERNOULLI_LAW_H

#include "laws/bits.h"

LAW vi64 bernoulli_value(vf64 p, struct bits bits)
{
    vf64 head = ulps_above(0x1p20, bits.b >> 32) - 0x1p20;
    vf64 tail = ulps_above(0x1p-12, bits.b & UINT32_MAX) - 0x1p-12;

    /* head is a multiple of p's ulp, so the difference is exact unless it is negative. */
    return (vi64)(tail < p - head) & 1;
}

#endif
