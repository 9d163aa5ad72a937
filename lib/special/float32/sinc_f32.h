/*
 * sinc and spherical_bessel_j0 in float32.
 *
 * Method: each is (r / x) times the same function of the reduced argument r, a piecewise
 *         polynomial. For sin x the reduction subtracts a multiple of three parts of pi.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_SINC_F32_H
#define RNGD_SPECIAL_FLOAT32_SINC_F32_H

#include "special/float32/paths_f32.h"
#include "special/float32/pieces_f32.h"
#include "special/sinc.h"

/* Both functions round to 1 below this, so it stands in for smaller arguments and for 0. */
#define FLAT_BELOW_F32 0x1p-20F

/* `shifted` is a whole number plus ROUNDING_SHIFT_F32. */
SIMD_INLINE vf32 negate_where_odd_f32(vf32 shifted, vf32 x)
{
    return (vf32)((vu32)x ^ (vu32)shifted << 31);
}

SIMD_INLINE vf32 sinc_common_f32(vf32 x)
{
    vf32 size = f32_at_least(f32_abs(x), FLAT_BELOW_F32);
    vf32 shifted = size + ROUNDING_SHIFT_F32;
    vf32 r = size - (shifted - ROUNDING_SHIFT_F32);
    vf32 result = ff_round_product(ff_over((struct ff){r, f32_splat(-0.0F)}, size),
                                   pieces_at_f32(&sinc_pieces_f32, f32_abs(r)));

    /* Adding 0 makes the zeros positive. */
    return f32_nan_unless(WHERE32(size < 0x1p22F), negate_where_odd_f32(shifted, result) + 0.0F);
}

SIMD_INLINE vf32 spherical_bessel_j0_common_f32(vf32 x)
{
    vf32 size = f32_at_least(f32_abs(x), FLAT_BELOW_F32);
    vf32 shifted = f32_fma(size, f32_splat(pi_parts_f32[3]), f32_splat(ROUNDING_SHIFT_F32));
    vf32 minus_n = ROUNDING_SHIFT_F32 - shifted;
    /* The fma is exact: its result is a multiple of 2^-23 below 2, or else n is 0. */
    vf32 first = f32_fma(minus_n, f32_splat(pi_parts_f32[0]), size);
    struct ff second = ff_product(minus_n, f32_splat(pi_parts_f32[1]));
    /* Exact though first may be the smaller, as it is a multiple of the other's ulp. */
    struct ff r = ff_fast_sum(first, second.hi);

    r.lo += f32_fma(minus_n, f32_splat(pi_parts_f32[2]), second.lo);
    struct ff r_size = {f32_abs(r.hi), f32_flip_sign(r.lo, r.hi)};
    vf32 result = ff_round_product(ff_over(r, size), pieces_at_ff(&sin_pieces_f32, r_size));
    return f32_nan_unless(WHERE32(size <= 0x1p16F), negate_where_odd_f32(shifted, result));
}

SF_DEFINE_FUNCTION_F32(sinc, (x))
SF_DEFINE_FUNCTION_F32(spherical_bessel_j0, (x))

#endif
