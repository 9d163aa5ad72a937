/*
 * erfinv, erfcinv and ndtri in float32.
 *
 * Method: the common path of special/erfinv.h, down to a tail mass of 0.0044.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_ERFINV_F32_H
#define RNGD_SPECIAL_FLOAT32_ERFINV_F32_H

#include "special/erfinv.h"
#include "special/float32/paths_f32.h"
#include "special/float32/pieces_f32.h"

SIMD_INLINE vf32 erfinv_common_f32(vf32 x)
{
    vf32 size = f32_abs(x);
    struct ff q = ff_fast_sum(f32_splat(1), -size);
    vf32 result = ff_round_times(pieces_at_ff(&erfinv_pieces_f32, q), size);
    return f32_nan_unless(WHERE32(q.hi >= erfinv_pieces_f32.low), f32_flip_sign(result, x));
}

/* (1 - q) times the pieces at q, where q is the nearer of x and 2 - x to 0. */
SIMD_INLINE vf32 folded_quantile_f32(const struct pieces_f32 *pieces, vf32 x)
{
    vf32 q = f32_min(2.0F - x, x);
    vf32 result = ff_round_product(ff_fast_sum(f32_splat(1), -q), pieces_at_f32(pieces, q));
    return f32_nan_unless(WHERE32(q >= pieces->low), result);
}

SIMD_INLINE vf32 erfcinv_common_f32(vf32 x)
{
    return f32_flip_sign(folded_quantile_f32(&erfinv_pieces_f32, x), (vf32)WHERE32(x >= 1));
}

SIMD_INLINE vf32 ndtri_common_f32(vf32 p)
{
    return f32_flip_sign(folded_quantile_f32(&ndtri_pieces_f32, p + p), p - 0.5F);
}

SF_DEFINE_FUNCTION_F32(erfinv, (x))
SF_DEFINE_FUNCTION_F32(erfcinv, (x))
SF_DEFINE_FUNCTION_F32(ndtri, (x))

#endif
