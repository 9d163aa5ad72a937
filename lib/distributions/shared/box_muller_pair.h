/*
 * Standard normals by Box and Muller's transform, with rocRAND's choice of bits and its roundings.
 * A float32 pair takes two words, and a float64 pair four.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_BOX_MULLER_PAIR_H
#define RNGD_DISTRIBUTIONS_SHARED_BOX_MULLER_PAIR_H

#include "distributions/shared/bits.h"
#include "math/log.h"
#include "math/precision.h"
#include "math/sincos.h"

#define TWO_PI_F32 0x1.921fb6p+2

struct polar {
    vf64 u; /* in (0, 1] */
    vf64 angle;
};

SIMD_INLINE vf64 word_as_real(vu64 word)
{
    return ulps_above(0x1p52, word) - 0x1p52;
}

/* The uniform of one word, in (0, 1]. */
SIMD_INLINE vf64 unit_of_word(vu64 word, bool single)
{
    return rounded((rounded(word_as_real(word), single) + 1) * 0x1p-32, single);
}

SIMD_INLINE struct polar polar_of_words(vu64 first, vu64 second)
{
    const double step = TWO_PI_F32 * 0x1p-32;

    return (struct polar){unit_of_word(first, true),
                          as_float(as_float(as_float(word_as_real(second)) * step) + step)};
}

/* A whole number from 1 to 2^53. */
SIMD_INLINE vf64 steps_of_two_words(vu64 both)
{
    return f64_from_u64(((both & UINT32_MAX) ^ both >> 32 << 21) + 1);
}

SIMD_INLINE struct polar polar_of_word_pairs(vu64 first, vu64 second)
{
    return (struct polar){steps_of_two_words(first) * 0x1p-53,
                          steps_of_two_words(second) * (HALF_PI_HIGH * 0x1p-51)};
}

/* The sine's is the first. A float32 pair awaits its last rounding. */
LAW struct sincos box_muller_pair(struct polar point, bool single)
{
    vf64 radius = rounded(f64_sqrt(-2 * rounded(sampler_log(point.u), single)), single);
    struct sincos unit = sampler_sincos(point.angle);

    return (struct sincos){rounded(unit.sin, single) * radius, rounded(unit.cos, single) * radius};
}

#endif
