/*
 * The error function and its relatives: erf, erfc, erfcx, ndtr and log_ndtr.
 *
 * Method: erf, and erfc and ndtr short of their far tails, step from a node (erf_nodes.h). erfcx is
 *         a piecewise polynomial, and beyond 127 its asymptotic series (DLMF 7.12.1). A far tail is
 *         a piecewise polynomial times the exponential of an exact square. The other side of each
 *         follows by reflection, but log_ndtr has pieces for both.
 * Error:  at most 1.10 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_ERF_H
#define RNGD_SPECIAL_ERF_H

#include "special/erf_nodes.h"
#include "special/exp_log.h"
#include "special/exp_log_f32.h"

/* Beyond this erfc has underflowed, and erfcx of the negative has overflowed. */
#define ERFC_END 28.0

SIMD_INLINE vf64 erf_common(vf64 x)
{
    return f64_flip_sign(erf_after(erf_step_to(f64_abs(x))), x);
}

SIMD_INLINE vi64 erfc_covers(vf64 x)
{
    return WHERE(x <= ERF_NODES_END);
}

SIMD_INLINE vf64 erfc_common(vf64 x)
{
    vf64 tail = erfc_after(erf_step_to(f64_abs(x)));
    return nan_unless(erfc_covers(x), f64_select(WHERE(x < 0), 2.0 - tail, tail));
}

SIMD_INLINE vf64 erfc_rare(vf64 x)
{
    vf64 size = at_most(f64_abs(x), ERFC_END);
    struct wide gaussian = wide_exp(two_product(size, -size));
    return wide_round_about(wide_times(gaussian, pieces_at(&erfcx_pieces, size)), -256);
}

/* x erfcx x, for x past the pieces. */
SIMD_INLINE struct dd x_erfcx_far(vf64 x)
{
    vf64 u = 1.0 / (x * x);
    struct dd series = {f64_splat(1), u * POLYNOMIAL(u, erfcx_series)};
    return dd_multiply(series, dd_constant(inverse_sqrt_pi_parts));
}

SIMD_INLINE vi64 erfcx_covers(vf64 x)
{
    return pieces_cover(&erfcx_pieces, x);
}

SIMD_INLINE vf64 erfcx_common(vf64 x)
{
    return nan_unless(erfcx_covers(x), dd_round(pieces_at(&erfcx_pieces, x)));
}

/* 2 exp(x^2) - erfcx(-x) */
SIMD_INLINE vf64 erfcx_negative(vf64 x)
{
    vf64 size = at_most(-x, ERFC_END);
    struct wide twice = wide_exp(two_product(size, size));
    twice.exponent += 1;

    struct wide mirror = {pieces_at(&erfcx_pieces, size), -twice.exponent};
    twice.mantissa = dd_subtract(twice.mantissa, wide_to_dd(mirror));
    return wide_round(twice);
}

SIMD_INLINE vf64 erfcx_rare(vf64 x)
{
    vi64 negative = WHERE(x < 0);
    vf64 result = erfcx_negative(x);

    if (mask64_all(negative))
        return result;
    vf64 far = wide_round(wide_divide(wide_unscaled(x_erfcx_far(x)), wide_from(dd_from(x))));
    return f64_select(negative, result, zero_unless(WHERE(x < INFINITY), far));
}

SIMD_INLINE struct dd minus_half_square(vf64 x)
{
    return two_product(x, -0.5 * x);
}

SIMD_INLINE vi64 ndtr_covers(vf64 x)
{
    return WHERE(x >= -NDTR_NODES_END);
}

SIMD_INLINE vf64 ndtr_common(vf64 x)
{
    vf64 tail = 0.5 * erfc_after(erf_step_to_scaled(f64_abs(x)));
    return nan_unless(ndtr_covers(x), f64_select(WHERE(x > 0), 1.0 - tail, tail));
}

SIMD_INLINE vf64 ndtr_rare(vf64 x)
{
    /* The pieces run on past the point of underflow. */
    vf64 size = at_most(f64_abs(x), ndtr_pieces.high);
    struct wide gaussian = wide_exp(minus_half_square(size));
    return wide_round_about(wide_times(gaussian, pieces_at(&ndtr_pieces, size)), -256);
}

SIMD_INLINE vf64 log_ndtr_common(vf64 x)
{
    vi64 right = WHERE(x > 0);
    vf64 size = f64_abs(at_most(x, ndtr_pieces.high));
    struct place place = pieces_locate(&log_ndtr_pieces, size);

    /* The right side's rows follow the left's, and omit a factor that is 1 on the left. */
    place.row += (vu64)right & log_ndtr_pieces.count;
    struct wide gaussian = wide_exp(minus_half_square(zero_unless(right, size)));
    struct wide product = wide_times(gaussian, pieces_evaluate(&log_ndtr_pieces, place));
    return nan_unless(WHERE(size <= log_ndtr_pieces.high), wide_round_about(product, -256));
}

/* Far to the left, the square dwarfs the logarithm, whose argument then needs no extra bits. */
SIMD_INLINE vf64 log_ndtr_rare(vf64 x)
{
    vf64 size = at_most(-x, 0x1p600);
    vf64 scaled = dd_round(x_erfcx_far(size / sqrt2_parts[0])) / (sqrt2_parts[0] * size);
    return dd_round_or_overflow(dd_add(minus_half_square(size), log_of_normal(scaled)));
}

/* In float32, the method is the same, without its rare paths. */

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

#endif
