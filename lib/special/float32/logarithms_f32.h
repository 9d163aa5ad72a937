/*
 * log1p, xlog1py and entr in float32.
 *
 * Method: the logarithm of exp_log_f32.h, whose extra bits absorb the product.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_LOGARITHMS_F32_H
#define RNGD_SPECIAL_FLOAT32_LOGARITHMS_F32_H

#include "special/float32/exp_log_f32.h"
#include "special/float32/paths_f32.h"
#include "special/logarithms.h"

SIMD_INLINE vi32 log1p_is_common_f32(vf32 x)
{
    return WHERE32(x > -1) & WHERE32(x < LOG_END_F32);
}

SIMD_INLINE vf32 log1p_common_f32(vf32 x)
{
    /* The result has the sign of x; copying it keeps -0. */
    vf32 size = f32_abs(ff_round(log_one_plus_f32(x)));
    return f32_nan_unless(log1p_is_common_f32(x), f32_flip_sign(size, x));
}

/* An infinite x gives the right infinity, or else NaN. */
SIMD_INLINE vf32 xlog1py_common_f32(vf32 x, vf32 y)
{
    vf32 size = f32_abs(ff_round_times(log_one_plus_f32(y), x));
    vf32 product = f32_zero_unless(WHERE32(x != 0), f32_flip_sign(size, x * y));
    return f32_nan_unless(log1p_is_common_f32(y), product);
}

SIMD_INLINE vf32 entr_common_f32(vf32 x)
{
    vi32 ordinary = WHERE32(x >= FLT_MIN) & WHERE32(x < LOG_END_F32);
    return f32_nan_unless(ordinary, -ff_round_times(log_to_ff(x), x));
}

SF_DEFINE_FUNCTION_F32(log1p, (x))
SF_DEFINE_FUNCTION_F32(xlog1py, (x, y))
SF_DEFINE_FUNCTION_F32(entr, (x))

#endif
