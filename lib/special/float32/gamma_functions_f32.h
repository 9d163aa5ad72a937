/*
 * gamma, lgamma, digamma and stirlerr in float32, for positive arguments.
 *
 * Method: gamma is Stirling's formula, with a piecewise polynomial for its error. The others are
 *         piecewise polynomials with their zeros divided out, and past those Stirling's series.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_GAMMA_FUNCTIONS_F32_H
#define RNGD_SPECIAL_FLOAT32_GAMMA_FUNCTIONS_F32_H

#include "special/float32/exp_log_f32.h"
#include "special/float32/paths_f32.h"
#include "special/gamma_functions.h"

/* Up to here the series neither overflow nor underflow. */
#define STIRLING_END_F32 0x1p90F

SIMD_INLINE vf32 gamma_common_f32(vf32 x)
{
    /* The pieces run on past the point of overflow, and x - 1/2 is exact within them. */
    vf32 z = f32_at_most(x, gamma_pieces_f32.high);
    struct ff power = ff_times(log_to_ff(z), z - 0.5F);
    struct ff rest = pieces_at_f32(&gamma_pieces_f32, z);
    struct ff shift = ff_sum(rest.hi, -z);
    struct ff sum = ff_sum(power.hi, shift.hi);
    struct power_f32 result = exp_of_ff(ff_sum(sum.hi, (power.lo + (sum.lo + shift.lo)) + rest.lo));

    return f32_nan_unless(WHERE32(x >= gamma_pieces_f32.low),
                          scale_about_f32(ff_round(result.mantissa), result, 64));
}

/* Where the pieces have ended and the series serve. */
SIMD_INLINE vi32 is_far_f32(const struct pieces_f32 *pieces, vf32 x)
{
    return WHERE32(x > pieces->high) & WHERE32(x < STIRLING_END_F32);
}

/* x (ln x - 1) - (ln x) / 2 + ln sqrt(2 pi) + 1 / 12x */
SIMD_INLINE vf32 lgamma_far_f32(vf32 x)
{
    struct ff log = log_to_ff(x);
    vf32 rest = log_sqrt_2pi_f32[0] + twelfth_parts_f32[0] / x;
    return f32_fma(x, log.hi - 1.0F,
                   f32_fma(x, log.lo, f32_fma(ff_round(log), f32_splat(-0.5F), rest)));
}

SIMD_INLINE vf32 lgamma_common_f32(vf32 x)
{
    struct ff less_one = ff_fast_sum(f32_splat(-1), x), less_two = ff_fast_sum(f32_splat(-2), x);
    struct ff zeros = ff_times(less_one, less_two.hi);
    vi32 far = is_far_f32(&lgamma_pieces_f32, x);

    zeros.lo = f32_fma(less_one.hi, less_two.lo, zeros.lo);
    /* Adding 0 makes the zeros positive. */
    vf32 result = ff_round_product(zeros, pieces_at_f32(&lgamma_pieces_f32, x)) + 0.0F;
    result = f32_nan_unless(pieces_cover_f32(&lgamma_pieces_f32, x), result);
    return mask32_any(far) ? f32_select(far, lgamma_far_f32(x), result) : result;
}

/* ln x - 1 / 2x - 1 / 12x^2 */
SIMD_INLINE vf32 digamma_far_f32(vf32 x)
{
    struct ff log = log_to_ff(x);
    vf32 u = 1.0F / x;
    return log.hi +
           f32_fma(-u, f32_fma(u, f32_splat(twelfth_parts_f32[0]), f32_splat(0.5F)), log.lo);
}

SIMD_INLINE vf32 digamma_common_f32(vf32 x)
{
    struct ff from_root = ff_sum(x, -f32_splat(digamma_root_parts_f32[0]));
    vi32 far = is_far_f32(&digamma_pieces_f32, x);

    from_root = ff_fast_sum(from_root.hi, from_root.lo - digamma_root_parts_f32[1]);
    vf32 result = ff_round_product(from_root, pieces_at_f32(&digamma_pieces_f32, x));
    result = f32_nan_unless(pieces_cover_f32(&digamma_pieces_f32, x), result);
    return mask32_any(far) ? f32_select(far, digamma_far_f32(x), result) : result;
}

/* 1 / 12x - 1 / 360x^3 + 1 / 1260x^5 */
SIMD_INLINE vf32 stirlerr_far_f32(vf32 x)
{
    vf32 u = 1.0F / f32_at_most(x * x, 0x1p40F);
    vf32 series = f32_fma(u, f32_splat(1.0F / 1260), f32_splat(-1.0F / 360));
    struct ff sum = {f32_splat(twelfth_parts_f32[0]),
                     f32_fma(u, series, f32_splat(twelfth_parts_f32[1]))};
    return ff_round(ff_over(sum, x));
}

SIMD_INLINE vf32 stirlerr_common_f32(vf32 x)
{
    vi32 far = is_far_f32(&stirlerr_pieces_f32, x);
    vf32 result = f32_nan_unless(pieces_cover_f32(&stirlerr_pieces_f32, x),
                                 ff_round(pieces_at_f32(&stirlerr_pieces_f32, x)));
    return mask32_any(far) ? f32_select(far, stirlerr_far_f32(x), result) : result;
}

SF_DEFINE_FUNCTION_F32(gamma, (x))
SF_DEFINE_FUNCTION_F32(lgamma, (x))
SF_DEFINE_FUNCTION_F32(digamma, (x))
SF_DEFINE_FUNCTION_F32(stirlerr, (x))

#endif
