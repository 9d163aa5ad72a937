/*
 * The Hurwitz zeta function, and polygamma(n, x) = (-1)^(n + 1) n! zeta(n + 1, x).
 *
 * Method: zeta(s, q) is q^-s times the sum of (1 + k / q)^-s. Seven terms are added, and the
 *         Euler-Maclaurin formula (DLMF 2.10.1) gives the rest. The leading factor, with n! if
 *         wanted, is a single exponential, so neither part overflows alone. A negative q takes
 *         three such sums, whatever its size.
 * Error:  at most 0.68 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_ZETA_H
#define RNGD_SPECIAL_ZETA_H

#include "special/exp_log.h"
#include "special/gamma_functions.h"
#include "special/pieces_f32.h"

/*
 * One count N serves every s and q: where the series for the rest converges badly, the rest is
 * small. With u = s / q, its first omitted term is about (u / 2 pi)^25 exp(-N u) / pi, which for
 * N = 7 peaks at 2^-58.
 */
#define DIRECT_TERMS 7

/* Sets terms[k - 1] to (1 + k / q)^-s. Two short loops overlap better than one long one. */
SIMD_INLINE void relative_terms(vf64 s, struct dd q, struct dd terms[DIRECT_TERMS])
{
    /* Below the limits only the first term counts, and above them the result is out of range. */
    struct dd inverse = dd_inverse(dd_clamp(q, 0x1p-200, 0x1p900));
    vf64 power = -at_most(s, 0x1p900);
    struct dd ratio = dd_from(f64_splat(1));

    for (int k = 0; k < DIRECT_TERMS; k++) {
        ratio = dd_normalize(dd_add(ratio, inverse));
        terms[k] = dd_log(ratio);
    }
    for (int k = 0; k < DIRECT_TERMS; k++) {
        struct dd exponent = dd_times(dd_normalize(terms[k]), power);
        terms[k] = wide_to_dd(wide_exp(dd_clamp(exponent, -EXP_LIMIT, 0)));
    }
}

/* a^s zeta(s, a) - a / (s - 1) - 1/2, from that many terms of the Euler-Maclaurin formula. */
SIMD_INLINE vf64 euler_maclaurin_rest(vf64 s, vf64 a, size_t terms)
{
    vf64 inverse = 1.0 / a;
    vf64 sum = f64_splat(euler_maclaurin_series[terms - 1]);

    UNROLLED
    for (size_t j = terms - 1; j > 0; j--) {
        vf64 factor = (s + (double)(2 * j - 1)) * inverse;
        sum = f64_fma(sum, factor * (factor + inverse), f64_splat(euler_maclaurin_series[j - 1]));
    }
    return sum * s * inverse;
}

/* a^s zeta(s, a) */
SIMD_INLINE struct wide euler_maclaurin(vf64 s, struct dd a)
{
    vf64 rest = euler_maclaurin_rest(s, a.hi, LENGTH_OF(euler_maclaurin_series));
    struct wide integral = wide_divide(wide_from(a), wide_from(two_sum(s, f64_splat(-1))));
    return wide_add(integral, wide_unscaled(fast_two_sum(f64_splat(0.5), rest)));
}

/* q^s zeta(s, q) for s > 1 and finite q > 0. */
SIMD_RARE struct wide relative_sum(vf64 s, struct dd q)
{
    struct dd a = dd_normalize(dd_plus(q, f64_splat(DIRECT_TERMS)));
    struct wide rest = euler_maclaurin(s, a);
    struct dd terms[DIRECT_TERMS];
    struct dd sum = dd_from(f64_splat(1));

    relative_terms(s, q, terms);
    for (int k = 0; k < DIRECT_TERMS - 1; k++)
        sum = dd_add(sum, terms[k]);
    rest = wide_add(wide_times(rest, terms[DIRECT_TERMS - 1]), wide_unscaled(sum));

    /* Past this the rest is below exp(-49), and its series could overflow. */
    return wide_select(WHERE(s < 7 * a.hi), rest, wide_unscaled(sum));
}

/* ln q^-s. The limit on s keeps it finite, and still far past saturation unless q is 1. */
SIMD_INLINE struct dd log_inverse_power(vf64 s, struct dd q)
{
    return dd_times(dd_log_precise(q), -at_most(s, 0x1p200));
}

SIMD_RARE struct wide hurwitz(vf64 s, struct dd q)
{
    return wide_multiply(wide_exp_saturating(log_inverse_power(s, q)), relative_sum(s, q));
}

/*
 * ln(e q / n) to full relative precision. For a large n, polygamma is finite only where that is
 * close to 0, so e q - n is formed from three parts of e.
 */
SIMD_INLINE struct dd log_stirling_ratio(vf64 n, struct dd q)
{
    /* Scale away from overflow, and limit the ratio to where the result has long saturated. */
    n *= 0x1p-64;
    q = dd_scale(q, f64_splat(0x1p-64));
    vf64 limited = f64_max(f64_min(q.hi, n * 0x1p20), n * 0x1p-20);
    q = dd_select(WHERE(limited == q.hi), q, dd_from(limited));

    struct dd first = two_product(q.hi, f64_splat(e_parts[0]));
    struct dd second = two_product(q.hi, f64_splat(e_parts[1]));
    struct dd excess = dd_add(dd_plus(two_sum(first.hi, -n), first.lo), second);
    excess = dd_add(dd_plus(excess, q.hi * e_parts[2]), dd_times(dd_constant(e_parts), q.lo));

    struct dd u = dd_normalize(dd_divide(two_sum(excess.hi, excess.lo), dd_from(n)));
    struct dd series = {u.hi, f64_fma(u.hi * u.hi, polynomial(u.hi, log_series, 2), u.lo)};
    struct dd sum = dd_plus(u, f64_splat(1));
    return dd_select(WHERE(f64_abs(u.hi) < 0x1p-30), series, dd_log_precise(dd_normalize(sum)));
}

/* ln(n! / q^(n + 1)), for whole n >= 1. */
SIMD_INLINE struct dd log_factorial_power(vf64 n, struct dd q)
{
    vi64 large = WHERE(n > 128);
    struct dd small = dd_add(log_gamma(dd_from(n + 1)), log_inverse_power(n + 1, q));

    if (!mask64_any(large))
        return small;
    /* By Stirling's formula, n! / q^(n + 1) = (e q / n)^-n sqrt(2 pi n) exp(stirlerr n) / q. */
    struct dd sum = dd_times(log_stirling_ratio(n, q), -at_most(n, 0x1p200));
    sum = dd_add(sum, dd_scale(dd_log_precise(dd_from(n)), f64_splat(0.5)));
    sum = dd_add(dd_subtract(sum, dd_log_precise(q)), dd_constant(log_sqrt_2pi_parts));
    return dd_select(large, dd_plus(sum, dd_round(x_stirlerr_far(n)) / n), small);
}

/* n! zeta(n + 1, q) */
SIMD_RARE struct wide factorial_hurwitz(vf64 n, struct dd q)
{
    return wide_multiply(wide_exp_saturating(log_factorial_power(n, q)), relative_sum(n + 1, q));
}

SIMD_INLINE struct wide positive_sum(bool factorial, vf64 order, struct dd q)
{
    return factorial ? factorial_hurwitz(order, q) : hurwitz(order, q);
}

/*
 * The sum at a negative q that is not whole; `odd` marks an odd power. With f = q - floor q,
 * zeta(s, q) = zeta(s, f) + (-1)^s (zeta(s, 1 - f) - zeta(s, 1 - q)).
 */
SIMD_RARE vf64 reflected_sum(bool factorial, vf64 order, double overflow_order, vi64 odd, vf64 q)
{
    vf64 below = f64_floor(q);
    struct dd f = two_sum(q, -below);
    struct dd rest = two_sum(below + 1, -q);
    struct wide poles = wide_add(positive_sum(factorial, order, f),
                                 wide_negate_where(odd, positive_sum(factorial, order, rest)));
    struct wide beyond =
        wide_negate_where(~odd, positive_sum(factorial, order, two_sum(f64_splat(1), -q)));
    vf64 result = wide_round(wide_add(poles, beyond));

    /* Saturated exponentials would tie, so past overflow_order the nearer pole sets the sign. */
    vf64 lean = dd_round(dd_subtract(rest, f));
    vf64 infinity = negate_where(odd & WHERE(lean < 0), f64_splat(INFINITY));
    result = f64_select(WHERE(order > overflow_order), infinity, result);
    return f64_select(odd & WHERE(lean == 0), wide_round(beyond), result);
}

/* Above these orders the two poles' terms overflow, unless they cancel exactly. */
#define ZETA_OVERFLOW_ORDER 1100
#define POLYGAMMA_OVERFLOW_ORDER 200

SIMD_INLINE vi64 is_positive_and_finite(vf64 x)
{
    return WHERE(x > 0) & WHERE(x < INFINITY);
}

SIMD_INLINE vf64 zeta_common(vf64 s, vf64 q)
{
    vi64 ordinary = WHERE(s > 1) & is_positive_and_finite(q);

    if (!mask64_any(ordinary))
        return f64_splat(NAN);
    return nan_unless(ordinary, wide_round(hurwitz(s, dd_from(q))));
}

SIMD_INLINE vf64 zeta_rare(vf64 s, vf64 q)
{
    vf64 result =
        nan_unless(is_whole(s), reflected_sum(false, s, ZETA_OVERFLOW_ORDER, is_odd(s), q));

    result = replace(result, is_whole(q), INFINITY);
    result = replace(result, WHERE(q == INFINITY), 0);
    return nan_unless(WHERE(s >= 1), replace(result, WHERE(s == 1), INFINITY));
}

SIMD_INLINE vi64 is_order(vf64 n)
{
    return is_positive_and_finite(n) & is_whole(n);
}

SIMD_INLINE vf64 polygamma_common(vf64 n, vf64 x)
{
    vi64 ordinary = is_order(n) & is_positive_and_finite(x);

    if (!mask64_any(ordinary))
        return f64_splat(NAN);
    vf64 size = wide_round(factorial_hurwitz(n, dd_from(x)));
    return nan_unless(ordinary, negate_where(~is_odd(n), size));
}

SIMD_INLINE vf64 polygamma_rare(vf64 n, vf64 x)
{
    vf64 result = f64_splat(NAN);

    if (mask64_any(is_order(n))) {
        result = reflected_sum(true, n, POLYGAMMA_OVERFLOW_ORDER, ~is_odd(n), x);
        result = replace(result, is_whole(x), INFINITY);
        result = replace(result, WHERE(x == INFINITY), 0);
        result = nan_unless(is_order(n), negate_where(~is_odd(n), result));
    }
    if (mask64_any(WHERE(n == 0)))
        result = f64_select(WHERE(n == 0), digamma_of_any(x), result);
    return result;
}

/* In float32, at positive q and moderate orders, it takes four terms of the sum, and the
 * Euler-Maclaurin formula for the rest. A power's exponent needs more bits than floats have, so the
 * work is in plain doubles, to about 30 bits. */

/* By the estimate at DIRECT_TERMS, these leave out 2^-33 of the sum. */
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
    return POLYNOMIAL(x - whole, rough_exp2_series) * exp2_of_whole(whole);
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

SIMD_INLINE vf64 rough_zeta(vf64 s, vf64 q)
{
    vi64 ordinary = WHERE(s > 1) & WHERE(s <= 0x1p16) & is_positive_and_finite(q);
    return nan_unless(ordinary, rough_hurwitz(s, q));
}

SIMD_INLINE vf32 zeta_common_f32(vf32 s, vf32 q)
{
    vf64 powers[F32_PARTS], qs[F32_PARTS], sums[F32_PARTS];

    f32_to_parts(powers, s);
    f32_to_parts(qs, q);
    UNROLLED_FOR (part, F32_PARTS)
        sums[part] = rough_zeta(powers[part], qs[part]);
    return f32_from_parts(sums);
}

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
        sizes[part] = (high[part] + low[part]) * rough_zeta(orders[part] + 1, xs[part]);

    vi32 listed = WHERE32(shifted - ROUNDING_SHIFT_F32 == n) & WHERE32(n < (float)F32_TABLE_ROWS);
    vf32 minus_where_even = (vf32)(~(vu32)shifted << 31);
    return f32_nan_unless(listed, f32_flip_sign(f32_from_parts(sizes), minus_where_even));
}

#endif
