/*
 * log1p, xlog1py and entr.
 *
 * Method: the logarithm of exp_log.h, whose extra bits absorb the product, so each rounds once.
 *         log1p needs fewer bits. It takes r = (1 + x) / c - 1 straight from x, in one rounding.
 * Error:  at most 1.08 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_LOGARITHMS_H
#define RNGD_SPECIAL_LOGARITHMS_H

#include "special/exp_log.h"
#include "special/exp_log_f32.h"

SIMD_INLINE vi64 log1p_is_finite(vf64 x)
{
    return WHERE(x > -1) & WHERE(x < INFINITY);
}

SIMD_INLINE vf64 log1p_common(vf64 x)
{
    vu64 bits = (vu64)(1.0 + x) + (EXPONENT_BIAS_BITS - COARSE_LOG_START);
    vf64 k = top_bits_less(bits, 1023), row[F64_TABLE_COLUMNS];

    f64_table_row(&sf_log1p_table, bits >> 48, row);
    /* Below 2^360 the first part of ln c is exact, and so is inverse - 1 wherever that matters. */
    vf64 inverse = (vf64)((vu64)row[1] + EXPONENT_BIAS_BITS - (bits & UINT64_C(0xfff) << 52));
    vf64 r = f64_fma(x, inverse, inverse - 1.0);
    struct dd sum = fast_two_sum(f64_fma(k, f64_splat(log1p_ln2_parts[0]), row[0]), r);
    vf64 rest = f64_fma(r * r, POLYNOMIAL(r, log1p_series),
                        f64_fma(k, f64_splat(log1p_ln2_parts[1]), sum.lo));

    /* The result has the sign of x already, except at -0. */
    vf64 result = (vf64)((vi64)(sum.hi + rest) | ((vi64)x & INT64_MIN));
    return nan_unless(WHERE(x > -1) & WHERE(x < 0x1p360), result);
}

/* Where the logarithm is infinite or undefined. */
SIMD_INLINE vf64 log1p_at_edges(vf64 x)
{
    return nan_unless(WHERE(x >= -1), x * INFINITY);
}

SIMD_INLINE vf64 log1p_rare(vf64 x)
{
    return f64_select(log1p_is_finite(x), dd_round(log_one_plus(x)), log1p_at_edges(x));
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
    return zero_unless(WHERE(x != 0), x * f64_select(log1p_is_finite(y), y, log1p_at_edges(y)));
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

/* In float32, the logarithm is that of exp_log_f32.h, whose extra bits absorb the product. */

SIMD_INLINE vi32 log1p_is_common_f32(vf32 x)
{
    return WHERE32(x > -1) & WHERE32(x < LOG_END_F32);
}

SIMD_INLINE vf32 log1p_common_f32(vf32 x)
{
    /* The result has the sign of x; copying it keeps -0. */
    vf32 size = f32_abs(ff_round(log_one_plus_f32(x)));
    return f32_nan_unless(log1p_is_common_f32(x), f32_flip_sign(size, x));
}

/* An infinite x gives the right infinity, or else NaN. */
SIMD_INLINE vf32 xlog1py_common_f32(vf32 x, vf32 y)
{
    vf32 size = f32_abs(ff_round_times(log_one_plus_f32(y), x));
    vf32 product = f32_zero_unless(WHERE32(x != 0), f32_flip_sign(size, x * y));
    return f32_nan_unless(log1p_is_common_f32(y), product);
}

SIMD_INLINE vf32 entr_common_f32(vf32 x)
{
    vi32 ordinary = WHERE32(x >= FLT_MIN) & WHERE32(x < LOG_END_F32);
    return f32_nan_unless(ordinary, -ff_round_times(log_to_ff(x), x));
}

#endif
