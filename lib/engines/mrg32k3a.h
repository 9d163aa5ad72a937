/* Between MRG32k3a's raw values z, in 1..M1, and the words that spread them over 32 bits. */
#ifndef RNGD_ENGINES_MRG32K3A_H
#define RNGD_ENGINES_MRG32K3A_H

#include "core/engine.h"
#include "simd/simd.h"

#define MRG_SPREAD 1.000000048661607
#define MRG_INVERSE_M1 2.3283065498378288e-10

extern const struct rngd_engine PER_BACKEND(engine_mrg32k3a);

static inline uint32_t mrg_word(uint32_t z)
{
    return (uint32_t)((z - 1) * MRG_SPREAD);
}

/* No two values share a word. The quotient's floor is z - 1 or z - 2, and spreading it tells. */
SIMD_INLINE vf64 mrg_raw_value(vf64 word)
{
    vf64 guess = f64_floor(word / MRG_SPREAD);
    return guess + f64_select((vi64)(guess * MRG_SPREAD < word), f64_splat(2), f64_splat(1));
}

#endif
