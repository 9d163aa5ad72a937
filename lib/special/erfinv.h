/*
 * The inverse error functions: erfinv, erfcinv and ndtri.
 *
 * Method: with q = 1 - |x| the mass of the tails, erfinv(x) / x is a piecewise polynomial in q down
 *         to q = 2^-10. Its pieces narrow towards the singularity, so the common path needs no
 *         logarithm. Below that, erfcinv q is a piecewise polynomial in -ln q.
 * Error:  at most 0.74 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py.
 */
#ifndef RNGD_SPECIAL_ERFINV_H
#define RNGD_SPECIAL_ERFINV_H

#include "special/exp_log.h"
#include "special/paths.h"

/* factor * erfcinv(q) for q below the central pieces; infinite at 0, and NaN below. */
SIMD_INLINE vf64 tail_quantile(vf64 q, struct dd factor)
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
SIMD_INLINE vf64 central_quantile(vf64 q, struct dd factor)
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
    return f64_flip_sign(tail_quantile(1.0 - f64_abs(x), UNSCALED), x);
}

/* The nearer of x and 2 - x to 0. The subtraction is exact wherever it is chosen. */
SIMD_INLINE vf64 fold(vf64 x)
{
    return f64_min(2.0 - x, x);
}

SIMD_INLINE vi64 erfcinv_covers(vf64 x)
{
    return is_central(fold(x));
}

SIMD_INLINE vf64 erfcinv_common(vf64 x)
{
    return negate_where(WHERE(x >= 1), central_quantile(fold(x), UNSCALED));
}

SIMD_INLINE vf64 erfcinv_rare(vf64 x)
{
    return negate_where(WHERE(x >= 1), tail_quantile(fold(x), UNSCALED));
}

SIMD_INLINE vi64 ndtri_covers(vf64 p)
{
    return erfcinv_covers(p + p);
}

SIMD_INLINE vf64 ndtri_common(vf64 p)
{
    return negate_where(WHERE(p < 0.5), central_quantile(fold(p + p), dd_constant(sqrt2_parts)));
}

SIMD_INLINE vf64 ndtri_rare(vf64 p)
{
    return negate_where(WHERE(p < 0.5), tail_quantile(fold(p + p), dd_constant(sqrt2_parts)));
}

SF_DEFINE_FUNCTION(erfinv, (x))
SF_DEFINE_FUNCTION_WITH_TAIL(erfcinv)
SF_DEFINE_FUNCTION_WITH_TAIL(ndtri)

#endif
