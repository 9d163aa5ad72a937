/*
 * log1p, xlog1py and entr.
 *
 * Method: the logarithm of exp_log.h, whose extra bits absorb the product, so each rounds once.
 * Error:  at most 0.96 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py.
 */
#ifndef RNGD_SPECIAL_LOGARITHMS_H
#define RNGD_SPECIAL_LOGARITHMS_H

#include "special/exp_log.h"
#include "special/paths.h"

SIMD_INLINE vi64 log1p_is_finite(vf64 x)
{
    return WHERE(x > -1) & WHERE(x < INFINITY);
}

SIMD_INLINE vf64 log1p_common(vf64 x)
{
    /* The result has the sign of x; copying it keeps -0. */
    vf64 size = f64_abs(dd_round(log_one_plus(x)));
    return nan_unless(log1p_is_finite(x), f64_flip_sign(size, x));
}

/* Only -1 and +infinity are left of the domain. */
SIMD_INLINE vf64 log1p_rare(vf64 x)
{
    return nan_unless(WHERE(x >= -1), x * INFINITY);
}

SIMD_INLINE vf64 xlog1py_common(vf64 x, vf64 y)
{
    vf64 size = f64_abs(dd_round_times(log_one_plus(y), x));
    vf64 product = zero_unless(WHERE(x != 0), f64_flip_sign(size, x * y));
    return nan_unless(log1p_is_finite(y) & WHERE(f64_abs(x) < INFINITY), product);
}

/* A factor is infinite or undefined, so of a finite logarithm only the sign counts. */
SIMD_INLINE vf64 xlog1py_rare(vf64 x, vf64 y)
{
    return zero_unless(WHERE(x != 0), x * f64_select(log1p_is_finite(y), y, log1p_rare(y)));
}

SIMD_INLINE vf64 entr_common(vf64 x)
{
    vi64 normal = WHERE(x >= DBL_MIN) & WHERE(x < INFINITY);
    return nan_unless(normal, -dd_round_times(log_of_normal(x), x));
}

SIMD_INLINE vf64 entr_rare(vf64 x)
{
    vf64 subnormal = -dd_round_times(dd_log_precise(dd_from(x)), x);
    vi64 minus_infinity = WHERE(x < 0) | WHERE(x == INFINITY);
    return replace(zero_unless(WHERE(x != 0), subnormal), minus_infinity, -INFINITY);
}

SF_DEFINE_FUNCTION(log1p, (x))
SF_DEFINE_FUNCTION(xlog1py, (x, y))
SF_DEFINE_FUNCTION(entr, (x))

#endif
