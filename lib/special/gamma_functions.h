/*
 * gamma, lgamma, digamma and stirlerr.
 *
 * Method: from 1/16 up, each is a piecewise polynomial: gamma through its logarithm, and lgamma and
 *         digamma with their zeros divided out, which keeps the relative error small there. Past
 *         1024 they are Stirling's series (DLMF 5.11). Below 1/16 they come from the value at
 *         1 + |x|: by the recurrence if x is positive, and by reflection if not (DLMF 5.5).
 * Error:  at most 0.91 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_GAMMA_FUNCTIONS_H
#define RNGD_SPECIAL_GAMMA_FUNCTIONS_H

#include "special/exp_log.h"
#include "special/exp_log_f32.h"
#include "special/log_gamma.h"
#include "special/sinpi.h"

/* Zero and the negative whole numbers, with -infinity. */
SIMD_INLINE vi64 is_pole(vf64 x)
{
    return WHERE(x <= 0) & is_whole(x);
}

SIMD_INLINE struct dd one_plus_size(vf64 x)
{
    return two_sum(f64_splat(1), f64_abs(x));
}

/* d such that gamma x is gamma(1 + x) / d if x is positive, and 1 / (d gamma(1 - x)) if not. */
SIMD_INLINE struct dd gamma_divisor(vf64 x)
{
    return dd_select(WHERE(x > 0), dd_from(x), sinpi_over_pi(x));
}

SIMD_INLINE vi64 gamma_covers(vf64 x)
{
    return WHERE(x >= log_gamma_pieces.low);
}

SIMD_INLINE vf64 gamma_common(vf64 x)
{
    /* The pieces run on past the point of overflow. */
    struct dd logarithm = log_gamma(dd_from(at_most(x, log_gamma_pieces.high)));
    return nan_unless(gamma_covers(x), wide_round_about(wide_exp(logarithm), 256));
}

SIMD_INLINE vf64 gamma_rare(vf64 x)
{
    /* Past the pieces the result has underflowed, even beside a pole. */
    struct dd logarithm = log_gamma(dd_clamp(one_plus_size(x), 1, log_gamma_pieces.high));
    struct wide power = wide_exp(dd_negate_where(WHERE(x < 0), logarithm));
    vf64 result = wide_round(wide_divide(power, wide_from(gamma_divisor(x))));
    return f64_select(WHERE(x == 0), 1.0 / x, nan_unless(~is_pole(x), result));
}

SIMD_INLINE struct dd lgamma_near(struct dd x)
{
    struct dd zeros = dd_multiply(dd_plus(x, f64_splat(-1)), dd_plus(x, f64_splat(-2)));
    return dd_multiply(pieces_at_dd(&lgamma_pieces, x), zeros);
}

/*
 * x (ln x - 1) - (ln x) / 2 + ln sqrt(2 pi) + stirlerr x, in which only the result can overflow.
 * Past the pieces the first term is over 1000 times the rest, which so need no extra bits.
 */
SIMD_INLINE struct dd lgamma_far(struct dd x)
{
    struct dd log = log_of_normal(x.hi);
    vf64 u = 1.0 / x.hi;
    vf64 series = f64_fma(u * u, f64_splat(stirlerr_series[0]), f64_splat(twelfth_parts[0]));
    vf64 rest =
        f64_fma(dd_round(log), x.lo - 0.5, f64_fma(u, series, f64_splat(log_sqrt_2pi_parts[0])));

    /* The scaling keeps the product finite until the rest has been added. */
    struct dd product = dd_times((struct dd){log.hi - 1, log.lo}, x.hi * 0x1p-10);
    product.lo = f64_fma(rest, f64_splat(0x1p-10), product.lo);
    return dd_scale(dd_normalize(product), f64_splat(0x1p10));
}

SIMD_INLINE vi64 lgamma_covers(vf64 x)
{
    return pieces_cover(&lgamma_pieces, x);
}

SIMD_INLINE vf64 lgamma_common(vf64 x)
{
    struct dd zeros = dd_multiply(two_sum(x, f64_splat(-1)), two_sum(x, f64_splat(-2)));
    return nan_unless(lgamma_covers(x), dd_round(dd_multiply(pieces_at(&lgamma_pieces, x), zeros)));
}

/* For x below the pieces, and not a pole. */
SIMD_INLINE vf64 lgamma_shifted(vf64 x)
{
    struct dd z = one_plus_size(x);
    struct dd shifted = lgamma_near(z);
    vi64 far = WHERE(z.hi > lgamma_pieces.high);

    if (mask64_any(far))
        shifted = dd_select(far, lgamma_far(z), shifted);
    struct dd divisor = gamma_divisor(x);
    struct dd log_divisor = dd_log_precise(dd_negate_where(WHERE(divisor.hi < 0), divisor));
    return dd_round(dd_subtract(dd_negate_where(WHERE(x < 0), shifted), log_divisor));
}

SIMD_INLINE vf64 lgamma_rare(vf64 x)
{
    vi64 large = WHERE(x > 1);
    vf64 result = x;

    if (mask64_any(large))
        result = dd_round_or_overflow(lgamma_far(dd_from(x)));
    if (!mask64_all(large))
        result = f64_select(large, result, lgamma_shifted(x));
    return replace(result, is_pole(x) | WHERE(x == INFINITY), INFINITY);
}

SIMD_INLINE struct dd digamma_near(struct dd x)
{
    struct dd from_root = dd_subtract(x, dd_constant(digamma_root_parts));
    return dd_multiply(pieces_at_dd(&digamma_pieces, x), dd_normalize(from_root));
}

SIMD_INLINE struct dd digamma_far(struct dd x)
{
    vf64 u = 1.0 / x.hi;
    struct dd sum = dd_log(x);

    sum.lo -= u * f64_fma(u, POLYNOMIAL(u * u, digamma_series), f64_splat(0.5));
    return sum;
}

SIMD_INLINE vf64 digamma_common(vf64 x)
{
    return nan_unless(pieces_cover(&digamma_pieces, x), dd_round(digamma_near(dd_from(x))));
}

/* For x below the pieces: digamma(1 + |x|) less 1 / x, or less pi cot(pi x). */
SIMD_INLINE vf64 digamma_shifted(vf64 x)
{
    struct dd z = one_plus_size(x);
    struct dd shifted = digamma_near(z);
    vi64 far = WHERE(z.hi > digamma_pieces.high);

    if (mask64_any(far))
        shifted = dd_select(far, digamma_far(z), shifted);
    struct dd numerator = dd_select(WHERE(x > 0), dd_from(f64_splat(1)), cospi(x));
    vf64 result = dd_round(dd_subtract(shifted, dd_divide(numerator, gamma_divisor(x))));
    return f64_select(WHERE(f64_abs(x) < 0x1p-60), -1.0 / x, nan_unless(~is_pole(x), result));
}

SIMD_INLINE vf64 digamma_rare(vf64 x)
{
    vi64 large = WHERE(x > 1);
    vf64 result = x;

    if (mask64_any(large))
        result = replace(dd_round(digamma_far(dd_from(x))), WHERE(x == INFINITY), INFINITY);
    if (!mask64_all(large))
        result = f64_select(large, result, digamma_shifted(x));
    return result;
}

SIMD_INLINE vf64 digamma_of_any(vf64 x)
{
    vf64 result = digamma_common(x);
    vi64 declined = is_nan(result);
    return mask64_any(declined) ? f64_select(declined, digamma_rare(x), result) : result;
}

SIMD_INLINE vf64 stirlerr_common(vf64 x)
{
    return nan_unless(pieces_cover(&stirlerr_pieces, x), dd_round(pieces_at(&stirlerr_pieces, x)));
}

/* The definition itself, which cancels little below the pieces. */
SIMD_INLINE vf64 stirlerr_small(vf64 x)
{
    struct dd power = dd_multiply(dd_log_precise(dd_from(x)), two_sum(x, f64_splat(0.5)));
    struct dd stirling = dd_add(dd_plus(power, -x), dd_constant(log_sqrt_2pi_parts));
    vf64 result = dd_round(dd_subtract(lgamma_near(one_plus_size(x)), stirling));
    return nan_unless(WHERE(x >= 0), replace(result, WHERE(x == 0), INFINITY));
}

SIMD_INLINE vf64 stirlerr_rare(vf64 x)
{
    vi64 large = WHERE(x > 1);
    vf64 far = wide_round(wide_divide(wide_unscaled(x_stirlerr_far(x)), wide_from(dd_from(x))));

    far = zero_unless(WHERE(x < INFINITY), far);
    return mask64_all(large) ? far : f64_select(large, far, stirlerr_small(x));
}

/* In float32, for positive arguments, gamma is Stirling's formula, with a piecewise polynomial for
 * its error. The others are piecewise polynomials with their zeros divided out, and past those
 * Stirling's series. */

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

#endif
