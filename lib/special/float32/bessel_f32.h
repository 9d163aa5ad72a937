/*
 * i0, i1, i0e and i1e in float32.
 *
 * Method: i0e x and i1e(x) / x are piecewise polynomials up to 118, by where i0 and i1 have
 *         overflowed. Those multiply them by exp |x|, with its exponent held apart.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_BESSEL_F32_H
#define RNGD_SPECIAL_FLOAT32_BESSEL_F32_H

#include "special/bessel.h"
#include "special/float32/exp_log_f32.h"
#include "special/float32/paths_f32.h"

SIMD_INLINE vf32 i0e_common_f32(vf32 x)
{
    vf32 size = f32_abs(x);
    vf32 result = ff_round(pieces_at_f32(&i0e_pieces_f32, size));
    return f32_nan_unless(WHERE32(size <= i0e_pieces_f32.high), result);
}

SIMD_INLINE vf32 i1e_common_f32(vf32 x)
{
    vf32 size = f32_abs(x);
    vf32 result = ff_round_times(pieces_at_f32(&i1e_pieces_f32, size), size);
    return f32_nan_unless(WHERE32(size <= i1e_pieces_f32.high), f32_flip_sign(result, x));
}

SIMD_INLINE vf32 i0_common_f32(vf32 x)
{
    vf32 size = f32_at_most(f32_abs(x), i0e_pieces_f32.high);
    struct power_f32 power = exp_of_ff((struct ff){size, f32_splat(0)});
    vf32 product = ff_round_product(power.mantissa, pieces_at_f32(&i0e_pieces_f32, size));
    return scale_about_f32(product, power, 64);
}

SIMD_INLINE vf32 i1_common_f32(vf32 x)
{
    vf32 size = f32_at_most(f32_abs(x), i1e_pieces_f32.high);
    struct power_f32 power = exp_of_ff((struct ff){size, f32_splat(0)});
    vf32 product =
        ff_round_product(ff_times(power.mantissa, size), pieces_at_f32(&i1e_pieces_f32, size));
    return f32_flip_sign(scale_about_f32(product, power, 64), x);
}

SF_DEFINE_FUNCTION_F32(i0, (x))
SF_DEFINE_FUNCTION_F32(i1, (x))
SF_DEFINE_FUNCTION_F32(i0e, (x))
SF_DEFINE_FUNCTION_F32(i1e, (x))

#endif
