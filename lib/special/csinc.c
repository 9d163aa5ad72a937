/*
 * sinc z = sin(pi z) / (pi z) for a complex z = x + i y.
 *
 * Method: with S = sinc x, C = cos(pi x), H = sinh(pi y) / (pi y) and K = cosh(pi y),
 *             re = (x^2 S K + y^2 C H) / |z|^2,    im = x y (C H - S K) / |z|^2.
 *         Near 0, C H - S K is formed as -(S - C) H - (K - H) S, whose terms have one sign and
 *         whose differences are polynomials. Exponents are held apart until the last rounding.
 * Source: tools/special/make_coefficients.py. docs/special-functions.md has the measured errors.
 */
#include <string.h>

#include "special/exp_log.h"
#include "special/kernel.h"
#include "special/sinpi.h"

/* The polynomials in x^2 and y^2 reach this far. */
#define NEAR 0.5

/* Beyond this |y|, every part that is not exactly 0 has overflowed. */
#define Y_END 1000.0

struct hyperbolic {
    struct wide cosh, sinh_ratio; /* K and H */
};

SIMD_INLINE struct hyperbolic hyperbolic_of(vf64 size, struct wide wide_size)
{
    struct wide rising = wide_exp(dd_times(dd_constant(pi_parts), at_most(size, Y_END)));
    struct dd up = dd_normalize(rising.mantissa);
    struct dd down = wide_to_dd((struct wide){dd_inverse(up), -2 * rising.exponent});
    struct wide sinh = {dd_subtract(up, down), rising.exponent - 1};
    struct wide far = wide_divide(sinh, wide_times(wide_size, dd_constant(pi_parts)));
    struct wide near = wide_unscaled(dd_normalize(sinc_of_square(two_product(size, -size))));

    return (struct hyperbolic){.cosh = {dd_add(up, down), rising.exponent - 1},
                               .sinh_ratio = wide_select(WHERE(size <= NEAR), near, far)};
}

/* (S - C) / x^2 from x^2, or (K - H) / y^2 from -y^2. */
SIMD_INLINE struct dd sinc_less_cos(vf64 square)
{
    return dd_normalize(SPLIT_POLYNOMIAL(square, sinc_less_cos_series));
}

/* An exact zero is positive; one that comes of underflow keeps its sign. */
SIMD_INLINE vf64 round_part(struct wide part)
{
    return zero_unless(WHERE(dd_round(part.mantissa) != 0), wide_round(part));
}

SIMD_INLINE void csinc_vector(vf64 x, vf64 y, vf64 *re, vf64 *im)
{
    vf64 x_size = f64_abs(x), y_size = f64_abs(y);
    struct wide wide_x = wide_from(dd_from(x_size)), wide_y = wide_from(dd_from(y_size));
    struct wide x_square = wide_multiply(wide_x, wide_x), y_square = wide_multiply(wide_y, wide_y);
    struct wide inverse_norm =
        wide_divide(wide_unscaled(dd_from(f64_splat(1))), wide_add(x_square, y_square));

    struct wide sinc = wide_divide(wide_from(sinpi_over_pi(x_size)), wide_x);
    sinc = wide_select(WHERE(x == 0), wide_unscaled(dd_from(f64_splat(1))), sinc);
    struct hyperbolic hyperbolic = hyperbolic_of(y_size, wide_y);
    struct wide sk = wide_multiply(sinc, hyperbolic.cosh);
    struct wide ch = wide_multiply(wide_from(cospi(x_size)), hyperbolic.sinh_ratio);
    struct wide sum = wide_add(wide_multiply(x_square, sk), wide_multiply(y_square, ch));
    struct wide difference = wide_add(ch, wide_negate(sk));

    vi64 near = WHERE(x_size <= NEAR) & WHERE(y_size <= NEAR);
    if (mask64_any(near)) {
        struct wide s_less_c = wide_times(x_square, sinc_less_cos(x * x));
        struct wide k_less_h = wide_times(y_square, sinc_less_cos(-y * y));
        struct wide loss =
            wide_add(wide_multiply(s_less_c, hyperbolic.sinh_ratio), wide_multiply(k_less_h, sinc));
        difference = wide_select(near, wide_negate(loss), difference);
    }

    struct wide xy = wide_negate_where(WHERE(x < 0) ^ WHERE(y < 0), wide_multiply(wide_x, wide_y));
    vi64 origin = WHERE(x == 0) & WHERE(y == 0);
    vi64 finite = WHERE(x_size < INFINITY) & WHERE(y_size < INFINITY);
    *re = round_part(wide_multiply(sum, inverse_norm));
    *im = round_part(wide_multiply(difference, wide_multiply(xy, inverse_norm)));
    *re = replace(replace(*re, origin, 1), ~finite, NAN);
    *im = replace(replace(*im, origin, 0), ~finite, NAN);
}

/* The first count values, or a vector's worth if there are more. */
SIMD_INLINE vf64 load_at_most(const double *from, size_t count)
{
    double lanes[LANES64] = {0};

    if (count >= LANES64)
        return f64_load(from);
    memcpy(lanes, from, count * sizeof(double));
    return f64_load(lanes);
}

void PER_BACKEND(sf_csinc)(double *out, const double *x, const double *y, size_t count)
{
    for (size_t i = 0; i < count; i += LANES64) {
        vf64 re, im;

        csinc_vector(load_at_most(x + i, count - i), load_at_most(y + i, count - i), &re, &im);
        for (size_t lane = 0; lane < LANES64 && i + lane < count; lane++) {
            out[2 * (i + lane)] = re[lane];
            out[2 * (i + lane) + 1] = im[lane];
        }
    }
}
