/*
 * The inverse error functions: erfinv, erfcinv and ndtri.
 *
 * Method: with q = 1 - |x| the mass of the tails, erfinv(x) / x is a piecewise polynomial in q down
 *         to q = 2^-10. Its pieces narrow towards the singularity, so the common path needs no
 *         logarithm. Below that, erfcinv q is a piecewise polynomial in -ln q.
 * Error:  at most 0.74 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_ERFINV_H
#define RNGD_SPECIAL_ERFINV_H

#include "special/exp_log.h"
#include "special/pieces_f32.h"

/* factor * erfcinv(q) for q below the central pieces; infinite at 0, and NaN below. */
SIMD_INLINE vf64 scaled_erfcinv_far(vf64 q, struct dd factor)
{
    struct dd root = pieces_at_dd(&erfinv_tail_pieces, dd_negate(log_of_any(q)));
    vf64 result = replace(dd_round(dd_multiply(root, factor)), WHERE(q == 0), INFINITY);
    return nan_unless(WHERE(q >= 0), result);
}

SIMD_INLINE vi64 is_central(vf64 q)
{
    return WHERE(q >= erfinv_pieces.low);
}

/* factor * erfcinv(q) for q <= 1 within the central pieces, and NaN below them. */
SIMD_INLINE vf64 scaled_erfcinv_near(vf64 q, struct dd factor)
{
    struct dd x = dd_multiply(fast_two_sum(f64_splat(1), -q), factor);
    vf64 result = dd_round(dd_multiply(pieces_at(&erfinv_pieces, q), x));
    return nan_unless(is_central(q), result);
}

#define UNSCALED dd_from(f64_splat(1))

SIMD_INLINE vf64 erfinv_common(vf64 x)
{
    vf64 size = f64_abs(x);
    struct dd q = fast_two_sum(f64_splat(1), -size);
    vf64 result = dd_round_times(pieces_at_dd(&erfinv_pieces, q), size);
    return nan_unless(is_central(q.hi), f64_flip_sign(result, x));
}

SIMD_INLINE vf64 erfinv_rare(vf64 x)
{
    return f64_flip_sign(scaled_erfcinv_far(1.0 - f64_abs(x), UNSCALED), x);
}

/* The nearer of x and 2 - x to 0. The subtraction is exact wherever it is chosen. */
SIMD_INLINE vf64 tail_mass(vf64 x)
{
    return f64_min(2.0 - x, x);
}

SIMD_INLINE vi64 erfcinv_covers(vf64 x)
{
    return is_central(tail_mass(x));
}

SIMD_INLINE vf64 erfcinv_common(vf64 x)
{
    return negate_where(WHERE(x >= 1), scaled_erfcinv_near(tail_mass(x), UNSCALED));
}

SIMD_INLINE vf64 erfcinv_rare(vf64 x)
{
    return negate_where(WHERE(x >= 1), scaled_erfcinv_far(tail_mass(x), UNSCALED));
}

SIMD_INLINE vi64 ndtri_covers(vf64 p)
{
    return erfcinv_covers(p + p);
}

SIMD_INLINE vf64 ndtri_common(vf64 p)
{
    return negate_where(WHERE(p < 0.5),
                        scaled_erfcinv_near(tail_mass(p + p), dd_constant(sqrt2_parts)));
}

SIMD_INLINE vf64 ndtri_rare(vf64 p)
{
    return negate_where(WHERE(p < 0.5),
                        scaled_erfcinv_far(tail_mass(p + p), dd_constant(sqrt2_parts)));
}

/* In float32, the common path is the same, down to a tail mass of 0.0044. */

SIMD_INLINE vf32 erfinv_common_f32(vf32 x)
{
    vf32 size = f32_abs(x);
    struct ff q = ff_fast_sum(f32_splat(1), -size);
    vf32 result = ff_round_times(pieces_at_ff(&erfinv_pieces_f32, q), size);
    return f32_nan_unless(WHERE32(q.hi >= erfinv_pieces_f32.low), f32_flip_sign(result, x));
}

/* (1 - q) times the pieces at q, where q is the nearer of x and 2 - x to 0. */
SIMD_INLINE vf32 size_of_inverse_f32(const struct pieces_f32 *pieces, vf32 x)
{
    vf32 q = f32_min(2.0F - x, x);
    vf32 result = ff_round_product(ff_fast_sum(f32_splat(1), -q), pieces_at_f32(pieces, q));
    return f32_nan_unless(WHERE32(q >= pieces->low), result);
}

SIMD_INLINE vf32 erfcinv_common_f32(vf32 x)
{
    return f32_flip_sign(size_of_inverse_f32(&erfinv_pieces_f32, x), (vf32)WHERE32(x >= 1));
}

SIMD_INLINE vf32 ndtri_common_f32(vf32 p)
{
    return f32_flip_sign(size_of_inverse_f32(&ndtri_pieces_f32, p + p), p - 0.5F);
}

#endif
