/*
 * zeta and polygamma in float32, at positive q and moderate orders.
 *
 * Method: four terms of the sum, and the Euler-Maclaurin formula for the rest. A power's exponent
 *         needs more bits than floats have, so the work is in plain doubles, to about 30 bits.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_ZETA_F32_H
#define RNGD_SPECIAL_FLOAT32_ZETA_F32_H

#include "special/float32/paths_f32.h"
#include "special/float32/pieces_f32.h"
#include "special/zeta.h"

/* By the estimate in special/zeta.h, these leave out 2^-33 of the sum. */
#define ROUGH_DIRECT_TERMS 4
#define ROUGH_SERIES_TERMS 6

/* About 37 bits, for a positive normal x. */
SIMD_INLINE vf64 rough_log2(vf64 x)
{
    /* x = 2^k m, with m within a factor of about sqrt 2 of 1. */
    const uint64_t bias = UINT64_C(1023) << 52;
    vu64 bits = (vu64)x + (bias - UINT64_C(0x3fe6a00000000000));
    vf64 m = (vf64)((vu64)x + bias - (bits & UINT64_C(0xfff) << 52));
    vf64 s = (m - 1) / (m + 1);
    return f64_fma(s, POLYNOMIAL(s * s, rough_log2_series), top_bits_less(bits, 1023));
}

/* About 34 bits. It saturates far outside a float's range, and far inside a double's. */
SIMD_INLINE vf64 rough_exp2(vf64 x)
{
    x = clamp(x, -700, 700);
    vf64 whole = f64_round(x);
    return POLYNOMIAL(x - whole, rough_exp2_series) * power_of_two(whole);
}

/* For 1 < s <= 2^16 and finite q > 0. */
SIMD_INLINE vf64 rough_hurwitz(vf64 s, vf64 q)
{
    vf64 a = q + ROUGH_DIRECT_TERMS;
    vf64 terms[ROUGH_DIRECT_TERMS + 1];

    UNROLLED
    for (int k = 0; k <= ROUGH_DIRECT_TERMS; k++)
        terms[k] = -s * rough_log2(q + (double)k);
    UNROLLED
    for (int k = 0; k <= ROUGH_DIRECT_TERMS; k++)
        terms[k] = rough_exp2(terms[k]);
    vf64 rest = a / (s - 1) + 0.5 + euler_maclaurin_rest(s, a, ROUGH_SERIES_TERMS);
    /* Where the series diverges the product is negligible, but must not leave a negative zero. */
    vf64 sum = terms[ROUGH_DIRECT_TERMS] * f64_abs(rest);
    UNROLLED
    for (int k = ROUGH_DIRECT_TERMS - 1; k >= 0; k--)
        sum += terms[k];
    return sum;
}

SIMD_INLINE struct sf_value rough_zeta(vf64 s, vf64 q)
{
    vi64 ordinary = WHERE(s > 1) & WHERE(s <= 0x1p16) & is_positive_and_finite(q);
    return sf_real(nan_unless(ordinary, rough_hurwitz(s, q)));
}

SF_DEFINE_ROUNDED(zeta_common_f32, rough_zeta)
SF_DEFINE_PATHS_F32(zeta, zeta_common_f32(x, y))

SIMD_INLINE vf32 polygamma_common_f32(vf32 n, vf32 x)
{
    vf64 orders[F32_PARTS], xs[F32_PARTS], high[F32_PARTS], low[F32_PARTS], sizes[F32_PARTS];
    vf32 shifted = n + ROUNDING_SHIFT_F32;
    vf32 factorial[F32_TABLE_COLUMNS];

    f32_table_row(&sf_factorial_table_f32, (vu32)shifted, factorial);
    f32_to_parts(orders, n);
    f32_to_parts(xs, x);
    f32_to_parts(high, factorial[0]);
    f32_to_parts(low, factorial[1]);
    UNROLLED_FOR (part, F32_PARTS)
        sizes[part] = (high[part] + low[part]) * rough_zeta(orders[part] + 1, xs[part]).re;

    vi32 listed = WHERE32(shifted - ROUNDING_SHIFT_F32 == n) & WHERE32(n < (float)F32_TABLE_ROWS);
    vf32 minus_where_even = (vf32)(~(vu32)shifted << 31);
    return f32_nan_unless(listed, f32_flip_sign(f32_from_parts(sizes), minus_where_even));
}

SF_DEFINE_FUNCTION_F32(polygamma, (x, y))

#endif
