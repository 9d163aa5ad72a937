/*
 * The error function and its relatives: erf, erfc, erfcx, ndtr and log_ndtr.
 *
 * Method: erf(x) / x and erfcx x are piecewise polynomials; beyond 127, erfcx is its asymptotic
 *         series (DLMF 7.12.1). The tails are erfcx times an exponential of the exact square, and
 *         the other side of each function follows by reflection.
 * Source: tools/special/make_coefficients.py. docs/special-functions.md has the measured errors.
 */
#include "special/exp_log.h"
#include "special/kernel.h"

/* Beyond these the tails have underflowed, and erfcx of the negative has overflowed. */
#define ERFC_END 28.0
#define NDTR_END 40.0

SIMD_INLINE vf64 erf_common(vf64 x)
{
    vf64 size = at_most(f64_abs(x), erf_pieces.high);
    return f64_flip_sign(dd_round_times(pieces_at(&erf_pieces, size), size), x);
}

SIMD_INLINE vf64 erfc_common(vf64 x)
{
    vf64 size = at_most(f64_abs(x), ERFC_END);
    struct wide gaussian = wide_exp(two_product(size, -size));
    vf64 tail = wide_round(wide_times(gaussian, pieces_at(&erfcx_pieces, size)));
    return f64_select(WHERE(x < 0), 2.0 - tail, tail);
}

/* x erfcx x, for x past the pieces. */
SIMD_INLINE struct dd x_erfcx_far(vf64 x)
{
    vf64 u = 1.0 / (x * x);
    struct dd series = {f64_splat(1), u * POLYNOMIAL(u, erfcx_series)};
    return dd_multiply(series, dd_constant(inverse_sqrt_pi_parts));
}

SIMD_INLINE vf64 erfcx_common(vf64 x)
{
    return nan_unless(pieces_cover(&erfcx_pieces, x), dd_round(pieces_at(&erfcx_pieces, x)));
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

/* ndtr(-x) exp(x^2 / 2), for x >= 0 within the pieces. */
SIMD_INLINE struct dd scaled_normal_tail(vf64 x)
{
    struct dd argument = dd_times(dd_scale(dd_constant(sqrt2_parts), f64_splat(0.5)), x);
    return dd_scale(pieces_at_dd(&erfcx_pieces, argument), f64_splat(0.5));
}

SIMD_INLINE struct dd minus_half_square(vf64 x)
{
    return two_product(x, -0.5 * x);
}

SIMD_INLINE vf64 ndtr_common(vf64 x)
{
    vf64 size = at_most(f64_abs(x), NDTR_END);
    vf64 tail = wide_round(wide_times(wide_exp(minus_half_square(size)), scaled_normal_tail(size)));
    return f64_select(WHERE(x > 0), 1.0 - tail, tail);
}

/* Above this ndtr is so near 1 that its logarithm is minus the upper tail. */
#define LOG_NDTR_LINEAR 9.0

/* One logarithm serves both sides: of the scaled tail on the left, of 1 - tail on the right. */
SIMD_INLINE vf64 log_ndtr_common(vf64 x)
{
    vi64 left = WHERE(x < 0);
    struct dd exponent = minus_half_square(x);
    struct dd scaled = scaled_normal_tail(f64_abs(x));
    struct dd tail = dd_normalize(wide_to_dd(wide_times(wide_exp(exponent), scaled)));
    struct dd rest = fast_two_sum(f64_splat(1), -tail.hi);

    rest.lo -= tail.lo;
    struct dd logarithm = dd_log(dd_normalize(dd_select(left, scaled, rest)));
    struct dd sum = dd_add(logarithm, dd_select(left, exponent, dd_from(f64_splat(0))));
    return nan_unless(WHERE(x >= -sqrt2_parts[0] * (erfcx_pieces.high - 0.5)) &
                          WHERE(x <= LOG_NDTR_LINEAR),
                      dd_round(sum));
}

SIMD_INLINE vf64 log_ndtr_rare(vf64 x)
{
    /* The square dwarfs the logarithm here, so the latter's argument needs no extra bits. */
    vf64 size = at_most(-x, 0x1p600);
    vf64 scaled = dd_round(x_erfcx_far(size / sqrt2_parts[0])) / (sqrt2_parts[0] * size);
    vf64 left = dd_round_or_overflow(dd_add(minus_half_square(size), log_of_normal(scaled)));
    return f64_select(WHERE(x < 0), left, -ndtr_common(-x));
}

SF_DEFINE_ONE_PATH_KERNEL(erf, (x))
SF_DEFINE_ONE_PATH_KERNEL(erfc, (x))
SF_DEFINE_KERNEL(erfcx, (x))
SF_DEFINE_ONE_PATH_KERNEL(ndtr, (x))
SF_DEFINE_KERNEL(log_ndtr, (x))
