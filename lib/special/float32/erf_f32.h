/*
 * erf, erfc, erfcx, ndtr and log_ndtr in float32.
 *
 * Method: that of special/erf.h, without its rare paths.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_ERF_F32_H
#define RNGD_SPECIAL_FLOAT32_ERF_F32_H

#include "special/erf.h"
#include "special/float32/exp_log_f32.h"
#include "special/float32/paths_f32.h"

SIMD_INLINE vf32 erf_common_f32(vf32 x)
{
    vf32 size = f32_at_most(f32_abs(x), erf_pieces_f32.high);
    return f32_flip_sign(ff_round_times(pieces_at_f32(&erf_pieces_f32, size), size), x);
}

/* factor * exp(rate size^2), where the rate is -1 or -1/2. */
SIMD_INLINE vf32 gaussian_times_f32(vf32 size, float rate, struct ff factor)
{
    struct power_f32 gaussian = exp_of_ff(ff_product(size, size * rate));
    return scale_about_f32(ff_round_product(gaussian.mantissa, factor), gaussian, -64);
}

/* The pieces of erfc and ndtr run on past the point of underflow. */
SIMD_INLINE vf32 erfc_common_f32(vf32 x)
{
    vf32 size = f32_at_most(f32_abs(x), erfc_pieces_f32.high);
    vf32 tail = gaussian_times_f32(size, -1, pieces_at_f32(&erfc_pieces_f32, size));
    return f32_select(WHERE32(x < 0), 2.0F - tail, tail);
}

SIMD_INLINE vf32 ndtr_common_f32(vf32 x)
{
    vf32 size = f32_at_most(f32_abs(x), ndtr_pieces_f32.high);
    vf32 tail = gaussian_times_f32(size, -0.5F, pieces_at_f32(&ndtr_pieces_f32, size));
    return f32_select(WHERE32(x > 0), 1.0F - tail, tail);
}

SIMD_INLINE vf32 erfcx_common_f32(vf32 x)
{
    return f32_nan_unless(pieces_cover_f32(&erfcx_pieces_f32, x),
                          ff_round(pieces_at_f32(&erfcx_pieces_f32, x)));
}

SIMD_INLINE vf32 log_ndtr_common_f32(vf32 x)
{
    vi32 right = WHERE32(x > 0);
    vf32 size = f32_abs(x);
    struct place_f32 place = pieces_locate_f32(&log_ndtr_pieces_f32, size);

    /* The right side has rows of its own, which omit a factor that is 1 on the left. */
    place.row += (vu32)right & (uint32_t)(F32_TABLE_ROWS / 2);
    vf32 result = gaussian_times_f32(f32_zero_unless(right, size), -0.5F,
                                     pieces_evaluate_f32(&log_ndtr_pieces_f32, place));
    return f32_nan_unless(WHERE32(size <= log_ndtr_pieces_f32.high), result);
}

SF_DEFINE_FUNCTION_F32(erf, (x))
SF_DEFINE_FUNCTION_F32(erfc, (x))
SF_DEFINE_FUNCTION_F32(erfcx, (x))
SF_DEFINE_FUNCTION_F32(ndtr, (x))
SF_DEFINE_FUNCTION_F32(log_ndtr, (x))

#endif
