/* Between integers and reals. Most back ends convert no 64-bit integers, hence the tricks. */
#ifndef RNGD_MATH_CONVERT_H
#define RNGD_MATH_CONVERT_H

#include "simd/simd.h"

/* base + x ulp(base), for a power of two and x < 2^52. */
SIMD_INLINE vf64 ulps_above(double base, vu64 x)
{
    return (vf64)(x | (vu64)f64_splat(base));
}

#ifndef SIMD_CONVERTS_64

/* x, rounded to nearest. */
SIMD_INLINE vf64 f64_from_u64(vu64 x)
{
    return (ulps_above(0x1p84, x >> 32) - (0x1p84 + 0x1p52)) + ulps_above(0x1p52, x & UINT32_MAX);
}

/* A whole number from 0 to 2^52. */
SIMD_INLINE vi64 i64_from_natural(vf64 x)
{
    return (vi64)((vu64)(x + 0x1p52) - (vu64)f64_splat(0x1p52));
}

/* A whole number below 2^51 in size. */
SIMD_INLINE vi64 i64_from_small(vf64 x)
{
    return (vi64)((vu64)(x + 0x1.8p52) - (vu64)f64_splat(0x1.8p52));
}

/* (b >> 11) 2^-53. Both steps are exact. */
SIMD_INLINE vf64 fraction_of_53_bits(vu64 b)
{
    return (ulps_above(0x1p20, b >> 32) - (0x1p20 + 0x1p-12)) + ulps_above(0x1p-12, b & 0xFFFFF800);
}

#endif

#endif
