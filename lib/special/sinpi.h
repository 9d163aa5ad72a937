/*
 * Sines and cosines of pi x, to a few bits more than a double's precision.
 *
 * Method: x less the nearest whole number is exact; sinc of that is a polynomial in its square.
 * Source: tools/special/make_coefficients.py.
 */
#ifndef RNGD_SPECIAL_SINPI_H
#define RNGD_SPECIAL_SINPI_H

#include "special/pieces.h"

/* A polynomial whose constant term is c[0] + c[1]. */
SIMD_INLINE struct dd split_polynomial(vf64 x, const double *c, size_t count)
{
    return (struct dd){f64_splat(c[0]),
                       f64_fma(x, polynomial(x, c + 2, count - 2), f64_splat(c[1]))};
}

#define SPLIT_POLYNOMIAL(x, array) split_polynomial(x, array, LENGTH_OF(array))

/* 1 + a b, for |a b| <= 1. */
SIMD_INLINE struct dd one_plus_product(struct dd a, struct dd b)
{
    struct dd product = dd_multiply(a, b);
    struct dd sum = fast_two_sum(f64_splat(1), product.hi);
    return (struct dd){sum.hi, sum.lo + product.lo};
}

/* sinc r from r^2 in [-1/4, 1/4]. A negative square, -y^2, gives sinh(pi y) / (pi y). */
SIMD_INLINE struct dd sinc_of_square(struct dd square)
{
    return one_plus_product(square, SPLIT_POLYNOMIAL(square.hi, sinc_series));
}

/* sin(pi x) / pi for finite x. The result is normalized, and is x itself where x is tiny. */
SIMD_INLINE struct dd sinpi_over_pi(vf64 x)
{
    vf64 whole = f64_round(x);
    vf64 r = negate_where(is_odd(whole), x - whole);
    return dd_normalize(dd_times(sinc_of_square(two_product(r, r)), r));
}

/* cos(pi x) for finite x, as the sine of the complement. The result is normalized. */
SIMD_INLINE struct dd cospi(vf64 x)
{
    vf64 whole = f64_round(x);
    struct dd r = fast_two_sum(f64_splat(0.5), -f64_abs(x - whole));
    struct dd angle = dd_negate_where(is_odd(whole), dd_multiply(r, dd_constant(pi_parts)));
    return dd_normalize(dd_multiply(sinc_of_square(dd_multiply(r, r)), angle));
}

#endif
