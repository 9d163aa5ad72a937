/*
 * The modified Bessel functions i0 and i1, and their scaled forms i0e and i1e.
 *
 * Method: i0e x and i1e(x) / x are piecewise polynomials up to 127, and asymptotic series
 *         (DLMF 10.40.1) beyond. i0 and i1 multiply them by exp |x| with its exponent held apart,
 *         so they overflow only when the result does.
 * Error:  at most 0.61 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_BESSEL_H
#define RNGD_SPECIAL_BESSEL_H

#include "special/exp_log.h"
#include "special/exp_log_f32.h"

/* Both unscaled functions have overflowed by here. */
#define BESSEL_END 720.0

/* (1 + series / x) / sqrt(2 pi x), for finite x past the pieces. */
SIMD_INLINE struct dd bessel_asymptotic(vf64 x, const double *series, size_t count)
{
    vf64 u = 1.0 / x;
    struct dd sum = {f64_splat(1), u * polynomial(u, series, count)};
    vf64 root = f64_sqrt(x);
    struct dd precise_root = {root, f64_fma(-root, root, x) / (root + root)};
    return dd_divide(dd_multiply(sum, dd_constant(inverse_sqrt_2pi_parts)), precise_root);
}

SIMD_INLINE vf64 bessel_scaled_far(vf64 size, const double *series, size_t count)
{
    return zero_unless(WHERE(size < INFINITY), dd_round(bessel_asymptotic(size, series, count)));
}

SIMD_INLINE vf64 bessel_unscaled_far(vf64 size, const double *series, size_t count)
{
    size = at_most(size, BESSEL_END);
    return wide_round(wide_times(wide_exp(dd_from(size)), bessel_asymptotic(size, series, count)));
}

/* exp(size) times the pieces' value, which cannot overflow within their range. */
SIMD_INLINE struct dd bessel_unscaled_near(vf64 size, const struct pieces *pieces)
{
    return wide_to_dd(wide_times(wide_exp(dd_from(size)), pieces_at(pieces, size)));
}

SIMD_INLINE vf64 i0e_common(vf64 x)
{
    vf64 size = f64_abs(x);
    return nan_unless(WHERE(size <= i0e_pieces.high), dd_round(pieces_at(&i0e_pieces, size)));
}

SIMD_INLINE vf64 i0e_rare(vf64 x)
{
    return bessel_scaled_far(f64_abs(x), i0e_series, LENGTH_OF(i0e_series));
}

SIMD_INLINE vf64 i1e_common(vf64 x)
{
    vf64 size = f64_abs(x);
    vf64 result = dd_round_times(pieces_at(&i1e_pieces, size), size);
    return nan_unless(WHERE(size <= i1e_pieces.high), f64_flip_sign(result, x));
}

SIMD_INLINE vf64 i1e_rare(vf64 x)
{
    return f64_flip_sign(bessel_scaled_far(f64_abs(x), i1e_series, LENGTH_OF(i1e_series)), x);
}

SIMD_INLINE vf64 i0_common(vf64 x)
{
    vf64 size = f64_abs(x);
    return nan_unless(WHERE(size <= i0e_pieces.high),
                      dd_round(bessel_unscaled_near(size, &i0e_pieces)));
}

SIMD_INLINE vf64 i0_rare(vf64 x)
{
    return bessel_unscaled_far(f64_abs(x), i0e_series, LENGTH_OF(i0e_series));
}

SIMD_INLINE vf64 i1_common(vf64 x)
{
    vf64 size = f64_abs(x);
    vf64 result = dd_round_times(bessel_unscaled_near(size, &i1e_pieces), size);
    return nan_unless(WHERE(size <= i1e_pieces.high), f64_flip_sign(result, x));
}

SIMD_INLINE vf64 i1_rare(vf64 x)
{
    return f64_flip_sign(bessel_unscaled_far(f64_abs(x), i1e_series, LENGTH_OF(i1e_series)), x);
}

/* In float32, i0e x and i1e(x) / x are piecewise polynomials up to 118, by where i0 and i1 have
 * overflowed. Those multiply them by exp |x|, with its exponent held apart. */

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

#endif
