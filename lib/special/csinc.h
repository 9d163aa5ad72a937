/*
 * sinc z = sin(pi z) / (pi z) for a complex z = x + i y.
 *
 * Method: with S = sinc x, C = cos(pi x), H = sinh(pi y) / (pi y) and K = cosh(pi y),
 *             re = (x^2 S K + y^2 C H) / |z|^2,    im = x y (C H - S K) / |z|^2.
 *         Near 0, C H - S K is formed as -(S - C) H - (K - H) S, whose terms have one sign and
 *         whose differences are polynomials. For very large or small parts of z, exponents
 *         are held apart until the last rounding.
 * Error:  at most 0.99 ulp seen by tools/special/sweep.py; docs/special-functions.md has details.
 * Source: tools/special/make_coefficients.py.
 */
#ifndef RNGD_SPECIAL_CSINC_H
#define RNGD_SPECIAL_CSINC_H

#include "special/exp_log.h"
#include "special/paths.h"
#include "special/sinpi.h"

/* The polynomials in x^2 and y^2 reach this far. */
#define CSINC_NEAR 0.5

/* Beyond this |y|, every part that is not exactly 0 has overflowed. */
#define CSINC_Y_END 1000.0

/*
 * The formulas are compiled twice. Where `extreme` is false every exponent is the constant 0, and
 * the compiler reduces each wide operation to a plain double-double one.
 */
SIMD_INLINE struct wide widen(struct dd a, bool extreme)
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
    struct wide far = wide_divide(wide_add(up, wide_negate(down)),
                                  wide_times(widen(dd_from(size), extreme), dd_constant(pi_parts)));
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

SIMD_INLINE struct sf_value csinc_of(vf64 x, vf64 y, bool extreme)
{
    vf64 x_size = f64_abs(x), y_size = f64_abs(y);
    struct wide wide_x = widen(dd_from(x_size), extreme), wide_y = widen(dd_from(y_size), extreme);
    struct wide x_square = wide_multiply(wide_x, wide_x), y_square = wide_multiply(wide_y, wide_y);
    struct wide inverse_norm =
        wide_divide(wide_unscaled(dd_from(f64_splat(1))), wide_add(x_square, y_square));

    struct wide sinc = wide_divide(widen(sinpi_over_pi(x_size), extreme), wide_x);
    sinc = wide_select(WHERE(x == 0), wide_unscaled(dd_from(f64_splat(1))), sinc);
    struct hyperbolic hyperbolic = hyperbolic_of(y_size, extreme);
    struct wide sk = wide_multiply(sinc, hyperbolic.cosh);
    struct wide ch = wide_multiply(widen(cospi(x_size), extreme), hyperbolic.sinh_ratio);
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
    return (struct sf_value){replace(re, origin, 1), replace(im, origin, 0)};
}

/* Fills in the lanes that are not moderate. Inlined, it would crowd the common path's registers. */
SIMD_RARE void csinc_rare(vf64 x, vf64 y, vi64 moderate, struct sf_value *value)
{
    struct sf_value rare = csinc_of(x, y, true);
    vi64 finite = WHERE(f64_abs(x) < INFINITY) & WHERE(f64_abs(y) < INFINITY);

    value->re = f64_select(moderate, value->re, replace(rare.re, ~finite, NAN));
    value->im = f64_select(moderate, value->im, replace(rare.im, ~finite, NAN));
}

SIMD_INLINE struct sf_value sf_csinc_f64(vf64 x, vf64 y)
{
    vi64 moderate = is_moderate(x, 0x1p60) & is_moderate(y, 64);
    struct sf_value value = csinc_of(x, y, false);

    if (!mask64_all(moderate))
        csinc_rare(x, y, moderate, &value);
    return value;
}

#endif
