/*
 * sinc z = sin(pi z) / (pi z) for a complex z = x + i y.
 *
 * Method: with S = sinc x, C = cos(pi x), H = sinh(pi y) / (pi y) and K = cosh(pi y),
 *             re = (x^2 S K + y^2 C H) / |z|^2,    im = x y (C H - S K) / |z|^2.
 *         Near 0, C H - S K is formed as -(S - C) H - (K - H) S, whose terms have one sign and
 *         whose differences are polynomials. For very large or small parts of z, exponents
 *         are held apart until the last rounding.
 * Error:  at most 0.99 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py and make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_CSINC_H
#define RNGD_SPECIAL_CSINC_H

#include "special/exp_log.h"
#include "special/pieces_f32.h"
#include "special/sinpi.h"

/* The polynomials in x^2 and y^2 reach this far. */
#define CSINC_NEAR 0.5

/* Beyond this |y|, every part that is not exactly 0 has overflowed. */
#define CSINC_Y_END 1000.0

/*
 * The formulas are compiled twice. Where `extreme` is false every exponent is the constant 0, and
 * the compiler reduces each wide operation to a plain double-double one.
 */
SIMD_INLINE struct wide as_wide(struct dd a, bool extreme)
{
    return extreme ? wide_from(a) : wide_unscaled(a);
}

SIMD_INLINE vi64 is_moderate(vf64 part, double largest)
{
    return (WHERE(f64_abs(part) >= 0x1p-60) & WHERE(f64_abs(part) <= largest)) | WHERE(part == 0);
}

struct hyperbolic {
    struct wide cosh, sinh_ratio; /* K and H */
};

SIMD_INLINE struct hyperbolic hyperbolic_of(vf64 size, bool extreme)
{
    struct dd t = dd_times(dd_constant(pi_parts), extreme ? at_most(size, CSINC_Y_END) : size);
    struct wide up = wide_exp(t), down = wide_exp(dd_negate(t));

    up.exponent -= 1;
    down.exponent -= 1;
    if (!extreme) {
        up = wide_unscaled(wide_to_dd(up));
        down = wide_unscaled(wide_to_dd(down));
    }
    struct wide far =
        wide_divide(wide_add(up, wide_negate(down)),
                    wide_times(as_wide(dd_from(size), extreme), dd_constant(pi_parts)));
    struct wide near = wide_unscaled(dd_normalize(sinc_of_square(two_product(size, -size))));
    return (struct hyperbolic){.cosh = wide_add(up, down),
                               .sinh_ratio = wide_select(WHERE(size <= CSINC_NEAR), near, far)};
}

/* (S - C) / x^2 from x^2, or (K - H) / y^2 from -y^2. */
SIMD_INLINE struct dd sinc_less_cos(vf64 square)
{
    return dd_normalize(SPLIT_POLYNOMIAL(square, sinc_less_cos_series));
}

/* An exact zero is positive; one that comes of underflow keeps its sign. */
SIMD_INLINE vf64 round_part(struct wide part, bool extreme)
{
    vf64 mantissa = dd_round(part.mantissa);
    return zero_unless(WHERE(mantissa != 0), extreme ? wide_round(part) : mantissa);
}

SIMD_INLINE struct complex_f64 csinc_of(vf64 x, vf64 y, bool extreme)
{
    vf64 x_size = f64_abs(x), y_size = f64_abs(y);
    struct wide wide_x = as_wide(dd_from(x_size), extreme),
                wide_y = as_wide(dd_from(y_size), extreme);
    struct wide x_square = wide_multiply(wide_x, wide_x), y_square = wide_multiply(wide_y, wide_y);
    struct wide inverse_norm =
        wide_divide(wide_unscaled(dd_from(f64_splat(1))), wide_add(x_square, y_square));

    struct wide sinc = wide_divide(as_wide(sinpi_over_pi(x_size), extreme), wide_x);
    sinc = wide_select(WHERE(x == 0), wide_unscaled(dd_from(f64_splat(1))), sinc);
    struct hyperbolic hyperbolic = hyperbolic_of(y_size, extreme);
    struct wide sk = wide_multiply(sinc, hyperbolic.cosh);
    struct wide ch = wide_multiply(as_wide(cospi(x_size), extreme), hyperbolic.sinh_ratio);
    struct wide sum = wide_add(wide_multiply(x_square, sk), wide_multiply(y_square, ch));
    struct wide difference = wide_add(ch, wide_negate(sk));

    vi64 near = WHERE(x_size <= CSINC_NEAR) & WHERE(y_size <= CSINC_NEAR);
    if (mask64_any(near)) {
        struct wide s_less_c = wide_times(x_square, sinc_less_cos(x * x));
        struct wide k_less_h = wide_times(y_square, sinc_less_cos(-y * y));
        struct wide loss =
            wide_add(wide_multiply(s_less_c, hyperbolic.sinh_ratio), wide_multiply(k_less_h, sinc));
        difference = wide_select(near, wide_negate(loss), difference);
    }

    struct wide xy = wide_negate_where(WHERE(x < 0) ^ WHERE(y < 0), wide_multiply(wide_x, wide_y));
    vi64 origin = WHERE(x == 0) & WHERE(y == 0);
    vf64 re = round_part(wide_multiply(sum, inverse_norm), extreme);
    vf64 im = round_part(wide_multiply(difference, wide_multiply(xy, inverse_norm)), extreme);
    return (struct complex_f64){replace(re, origin, 1), replace(im, origin, 0)};
}

SIMD_INLINE struct complex_f64 csinc_common(vf64 x, vf64 y)
{
    struct complex_f64 value = csinc_of(x, y, false);
    value.re = nan_unless(is_moderate(x, 0x1p60) & is_moderate(y, 64), value.re);
    return value;
}

/* Inlined, it would crowd the common path's registers on a GPU. */
SIMD_RARE struct complex_f64 csinc_rare(vf64 x, vf64 y)
{
    struct complex_f64 value = csinc_of(x, y, true);
    vi64 finite = WHERE(f64_abs(x) < INFINITY) & WHERE(f64_abs(y) < INFINITY);
    return (struct complex_f64){nan_unless(finite, value.re), nan_unless(finite, value.im)};
}

/* In float32, it is sin(pi z) times the conjugate of z, over pi |z|^2, in plain doubles and to
 * about 40 bits. A lane is declined if either part loses more than 10 of those by cancelling. */

/* sin(pi r), for |r| <= 1/2. */
SIMD_INLINE vf64 rough_sinpi(vf64 r)
{
    return r * POLYNOMIAL(r * r, rough_sinpi_series);
}

/* sin(pi z), for finite x and |y| <= 64. */
SIMD_INLINE struct complex_f64 rough_complex_sinpi(vf64 x, vf64 y)
{
    vf64 whole = f64_round(x);
    vf64 sign = negate_where(is_odd(whole), f64_splat(0.5));

    /* pi y = (k + r) ln 2. The addition formulas keep sinh accurate near 0, where k is 0. */
    vf64 k = f64_round(y * PI_OVER_LN2), r = y * PI_OVER_LN2 - k;
    vf64 even = POLYNOMIAL(r * r, rough_cosh2_series);
    vf64 odd = r * POLYNOMIAL(r * r, rough_sinh2_series);
    vf64 up = exp2_of_whole(k) * sign, down = exp2_of_whole(-k) * sign;
    vf64 cosh = f64_fma(even, up + down, odd * (up - down));
    vf64 sinh = f64_fma(even, up - down, odd * (up + down));

    return (struct complex_f64){rough_sinpi(x - whole) * cosh,
                                rough_sinpi(0.5 - f64_abs(x - whole)) * sinh};
}

SIMD_INLINE vi64 sum_keeps_bits(vf64 a, vf64 b)
{
    return WHERE(f64_abs(a + b) >= 0x1p-10 * f64_abs(a));
}

SIMD_INLINE struct complex_f64 rough_csinc(vf64 x, vf64 y)
{
    struct complex_f64 sine = rough_complex_sinpi(x, y);
    vf64 scale = 1.0 / (pi_parts[0] * f64_fma(x, x, y * y));
    vi64 sound = WHERE(f64_abs(y) <= 64) & sum_keeps_bits(x * sine.re, y * sine.im) &
                 sum_keeps_bits(x * sine.im, -y * sine.re);

    /* Adding 0 makes exact zeros positive. */
    return (struct complex_f64){nan_unless(sound, (x * sine.re + y * sine.im) * scale + 0.0),
                                (x * sine.im + -y * sine.re) * scale + 0.0};
}

SIMD_INLINE struct complex_f32 csinc_common_f32(vf32 x, vf32 y)
{
    vf64 xs[F32_PARTS], ys[F32_PARTS], re[F32_PARTS], im[F32_PARTS];

    f32_to_parts(xs, x);
    f32_to_parts(ys, y);
    UNROLLED_FOR (part, F32_PARTS) {
        struct complex_f64 value = rough_csinc(xs[part], ys[part]);
        re[part] = value.re;
        im[part] = value.im;
    }
    return (struct complex_f32){f32_from_parts(re), f32_from_parts(im)};
}

#endif
