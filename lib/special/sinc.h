/*
 * sinc x = sin(pi x) / (pi x), and spherical_bessel_j0 x = sin(x) / x.
 *
 * Method: each is (r / x) times the same function of the reduced argument r, a polynomial in r^2.
 *         For sinc the reduction is exact. For sin x it subtracts a multiple of three parts of pi
 *         (Cody and Waite) up to 2^30, and multiplies by digits of 1 / pi (Payne and Hanek) beyond.
 * Error:  at most 0.77 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_SINC_H
#define RNGD_SPECIAL_SINC_H

#include "special/pieces_f32.h"
#include "special/sinpi.h"

/* Both functions round to 1 below this, so it stands in for smaller arguments and for 0. */
#define FLAT_BELOW 0x1p-40

SIMD_INLINE vf64 sinc_common(vf64 x)
{
    /* Every double from 2^52 on is whole. */
    vf64 size = clamp(f64_abs(x), FLAT_BELOW, 0x1p52);
    vf64 whole = f64_round(size);
    vf64 r = negate_where(is_odd(whole), size - whole);
    struct dd ratio = dd_divide(dd_from(r), dd_from(size));

    /* Adding 0 makes the zeros positive. */
    return dd_round(dd_multiply(sinc_of_square(two_product(r, r)), ratio)) + 0.0;
}

/* sin(r) / x, for a normalized r that is at most a little over pi / 2 in size. */
SIMD_INLINE vf64 sine_over(struct dd r, vf64 x)
{
    struct dd square = dd_multiply(r, r);
    struct dd sine_ratio = one_plus_product(square, SPLIT_POLYNOMIAL(square.hi, sin_series));
    return dd_round(dd_multiply(sine_ratio, dd_divide(r, dd_from(x))));
}

SIMD_INLINE vf64 spherical_bessel_j0_common(vf64 x)
{
    vf64 size = at_least(f64_abs(x), FLAT_BELOW);
    vf64 n = f64_round(size * (1 / pi_parts[0]));
    /* The fma is exact: its result is a multiple of 2^-52 below 2, or else n is 0. */
    vf64 first = f64_fma(n, f64_splat(-pi_parts[0]), size);
    struct dd second = two_product(n, f64_splat(-pi_parts[1]));

    second.lo = f64_fma(n, f64_splat(-pi_parts[2]), second.lo);
    struct dd r = dd_normalize(dd_plus(second, first));
    return nan_unless(WHERE(size <= 0x1p30), negate_where(is_odd(n), sine_over(r, size)));
}

/* No double is within 2^-63 of a multiple of pi; these leave 2^-138 of x / pi unaccounted for. */
#define TURN_DIGITS 6

/* x / pi modulo 2, as digits in base 2^32 whose first has the weight 2^-31. Needs x >= 2^-10. */
SIMD_INLINE void half_turn_digits(double x, uint32_t digits[TURN_DIGITS])
{
    uint64_t bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    uint64_t significand = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52;
    /* x is significand * 2^exponent, so earlier bits of 1 / pi add only even numbers. */
    int exponent = (int)(bits >> 52) - 1075;
    int first_bit = 64 + exponent - 1;
    uint64_t carry = 0;

    for (int i = TURN_DIGITS - 1; i >= 0; i--) {
        const uint32_t *from = &inverse_pi_digits[first_bit / 32 + i];
        uint64_t digit = ((uint64_t)from[0] << 32 | from[1]) << first_bit % 32 >> 32;
        uint64_t low = digit * (significand & UINT32_MAX) + (carry & UINT32_MAX);

        digits[i] = (uint32_t)low;
        carry = digit * (significand >> 32) + (carry >> 32) + (low >> 32);
    }
}

SIMD_INLINE vf64 spherical_bessel_j0_rare(vf64 x)
{
    vf64 size = at_least(f64_abs(x), 1);
    vf64 columns[TURN_DIGITS] = {{0}};

    for (int lane = 0; lane < LANES64; lane++) {
        uint32_t digits[TURN_DIGITS];
        half_turn_digits(size[lane], digits);
        for (int i = 0; i < TURN_DIGITS; i++)
            columns[i][lane] = digits[i];
    }

    /* Sums are exact for as long as the digits cancel. */
    vf64 weight = f64_splat(0x1p-31);
    vf64 leading = columns[0] * weight;
    vf64 n = f64_round(leading);
    struct dd turns = dd_from(leading - n);
    for (int i = 1; i < TURN_DIGITS; i++) {
        weight *= 0x1p-32;
        turns = dd_plus(turns, columns[i] * weight);
    }

    /* The scaling keeps 1 / x and the low parts normal. */
    struct dd r = dd_normalize(dd_multiply(turns, dd_constant(pi_parts)));
    vf64 result = negate_where(is_odd(n), sine_over(r, size * 0x1p-256)) * 0x1p-256;
    return zero_unless(WHERE(size < INFINITY), result);
}

/* In float32, each is (r / x) times the same function of the reduced argument r, a piecewise
 * polynomial. For sin x the reduction subtracts a multiple of three parts of pi. */

/* Both functions round to 1 below this, so it stands in for smaller arguments and for 0. */
#define FLAT_BELOW_F32 0x1p-20F

/* `shifted` is a whole number plus ROUNDING_SHIFT_F32. */
SIMD_INLINE vf32 negate_where_odd_f32(vf32 shifted, vf32 x)
{
    return (vf32)((vu32)x ^ (vu32)shifted << 31);
}

SIMD_INLINE vf32 sinc_common_f32(vf32 x)
{
    vf32 size = f32_at_least(f32_abs(x), FLAT_BELOW_F32);
    vf32 shifted = size + ROUNDING_SHIFT_F32;
    vf32 r = size - (shifted - ROUNDING_SHIFT_F32);
    vf32 result = ff_round_product(ff_over((struct ff){r, f32_splat(-0.0F)}, size),
                                   pieces_at_f32(&sinc_pieces_f32, f32_abs(r)));

    /* Adding 0 makes the zeros positive. */
    return f32_nan_unless(WHERE32(size < 0x1p22F), negate_where_odd_f32(shifted, result) + 0.0F);
}

SIMD_INLINE vf32 spherical_bessel_j0_common_f32(vf32 x)
{
    vf32 size = f32_at_least(f32_abs(x), FLAT_BELOW_F32);
    vf32 shifted = f32_fma(size, f32_splat(pi_parts_f32[3]), f32_splat(ROUNDING_SHIFT_F32));
    vf32 minus_n = ROUNDING_SHIFT_F32 - shifted;
    /* The fma is exact: its result is a multiple of 2^-23 below 2, or else n is 0. */
    vf32 first = f32_fma(minus_n, f32_splat(pi_parts_f32[0]), size);
    struct ff second = ff_product(minus_n, f32_splat(pi_parts_f32[1]));
    /* Exact though first may be the smaller, as it is a multiple of the other's ulp. */
    struct ff r = ff_fast_sum(first, second.hi);

    r.lo += f32_fma(minus_n, f32_splat(pi_parts_f32[2]), second.lo);
    struct ff r_size = {f32_abs(r.hi), f32_flip_sign(r.lo, r.hi)};
    vf32 result = ff_round_product(ff_over(r, size), pieces_at_ff(&sin_pieces_f32, r_size));
    return f32_nan_unless(WHERE32(size <= 0x1p16F), negate_where_odd_f32(shifted, result));
}

#endif
