/*
 * The hat and the acceptance test of BTRD, from W. Hoermann, "The generation of binomial random
 * variates" (1993), for p <= 1/2 and n p >= 10. The constants are his. They hold
 * however small p is, and so for Poisson's distribution too.
 *
 * A candidate is kept as its offset from the mode, and the test subtracts nothing large, so both
 * stay accurate up to n = 2^53.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_COUNT_HAT_H
#define RNGD_DISTRIBUTIONS_SHARED_COUNT_HAT_H

#include <math.h>

#include "math/stirling.h"

struct hat {
    vf64 n, p, mode;
    vf64 excess; /* mode - n p */
    vf64 inverse_variance;
    vf64 a, b, alpha;
    vf64 v_r, inverse_v_r; /* the height of the box that lies wholly under the masses */
};

SIMD_INLINE struct hat hat_around(vf64 n, vf64 p, vf64 mode, vf64 excess, vf64 variance)
{
    vf64 deviation = f64_sqrt(variance);
    vf64 b = 1.15 + 2.53 * deviation, inverse_b = 1 / b;
    vf64 v_r = 0.92 - 4.2 * inverse_b;

    return (struct hat){
        .n = n,
        .p = p,
        .mode = mode,
        .excess = excess,
        .inverse_variance = 1 / variance,
        .a = -0.0873 + 0.0248 * b + 0.01 * p,
        .b = b,
        .alpha = (2.83 + 5.1 * inverse_b) * deviation,
        .v_r = v_r,
        .inverse_v_r = 1 / v_r,
    };
}

SIMD_INLINE struct hat hat_of(vf64 n, vf64 p)
{
    vf64 mode = f64_floor(f64_fma(n, p, p));
    return hat_around(n, p, mode, f64_fma(-n, p, mode), n * p * (1 - p));
}

/* n only bounds the support, at 2^26 deviations or more above the mean. */
SIMD_INLINE struct hat poisson_hat_of(vf64 lambda)
{
    vf64 mode = f64_floor(lambda);
    return hat_around(f64_splat(0x1p53), f64_splat(0), mode, mode - lambda, lambda);
}

/* The candidate for u in (-1/2, 1/2), less the mode. *slope is that of the map, before flooring. */
SIMD_INLINE vf64 hat_offset(const struct hat *hat, vf64 u, vf64 *slope)
{
    vf64 inverse_gap = 1 / (0.5 - f64_abs(u));
    *slope = f64_fma(hat->a * inverse_gap, inverse_gap, hat->b);
    return f64_floor(f64_fma(f64_fma(2 * hat->a, inverse_gap, hat->b), u, 0.5 - hat->excess));
}

SIMD_INLINE vi64 hat_in_support(const struct hat *hat, vf64 offset)
{
    return (vi64)(offset >= -hat->mode) & (vi64)(offset <= hat->n - hat->mode);
}

/* Most tries fall in the box, where v alone gives a candidate that needs no test. */
SIMD_INLINE vi64 hat_try_box(const struct hat *hat, vf64 v, vf64 *offset)
{
    vf64 slope;
    *offset = hat_offset(hat, f64_fma(v, hat->inverse_v_r, f64_splat(-0.43)), &slope);
    return (vi64)(v <= 0.86 * hat->v_r);
}

/*
 * Otherwise v and a fresh uniform give a point above or beside the box. Returns its u, and
 * gives its height before that is divided by the slope.
 */
SIMD_INLINE vf64 hat_place_outside_box(const struct hat *hat, vf64 v, vf64 fresh, vf64 *height)
{
    vi64 above = (vi64)(v >= hat->v_r);
    vf64 strip = f64_fma(v, hat->inverse_v_r, f64_splat(-0.93));
    *height = f64_select(above, v, fresh * hat->v_r) * hat->alpha;
    return f64_select(above, fresh - 0.5, f64_flip_sign(f64_splat(0.5), strip) - strip);
}

/* The candidate at u, whose slope divides the height. Outside the support, it is one that fails. */
SIMD_INLINE vf64 hat_candidate(const struct hat *hat, vf64 u, vf64 *height)
{
    vf64 slope, offset = hat_offset(hat, u, &slope);
    vi64 possible = hat_in_support(hat, offset);

    *height = f64_select(possible, *height / slope, f64_splat(2));
    return f64_select(possible, offset, f64_splat(0));
}

/*
 * ln P(k) plus a constant, for k = mode + offset in the support. It is Stirling's formula for
 * Gamma(k + 1) and Gamma(n - k + 1), centred on their shares of n + 2.
 */
SIMD_INLINE vf64 hat_log_mass(const struct hat *hat, vf64 offset)
{
    vf64 successes = hat->mode + 1 + offset, failures = hat->n - hat->mode + 1 - offset;
    vf64 d = offset + (hat->excess + (1 - 2 * hat->p));
    vf64 total = hat->n + 2;

    return -(stirling_deviance(successes, total * hat->p, d) +
             stirling_deviance(failures, total * (1 - hat->p), -d)) -
           (stirling_error(successes) + stirling_error(failures));
}

/* Its limit, in which the failures' terms vanish. */
SIMD_INLINE vf64 poisson_log_mass(const struct hat *hat, vf64 lambda, vf64 offset)
{
    vf64 events = hat->mode + 1 + offset;
    return -stirling_deviance(events, lambda, offset + (hat->excess + 1)) - stirling_error(events);
}

/*
 * A parabola within *doubt of ln P(mode + offset) / P(mode). It settles most tests cheaply, and
 * always as hat_log_mass() would, so it has no part in the published bits.
 *
 * Step i from the mode adds ln(1 - A) - ln(1 + B), where |A| and |B| are at most r / variance with
 * r = (1 - p) (|i| + 1). The parabola sums -A - B. While r / variance <= 1/2, the two remainders
 * have one sign and are each below 0.78 (r / variance)^2. The constant term covers rounding.
 */
SIMD_INLINE vf64 hat_estimate_log_ratio(const struct hat *hat, vf64 offset, vf64 *doubt)
{
    vf64 steps = f64_abs(offset) + 2;
    vf64 reach = steps * ((1 - hat->p) * hat->inverse_variance);

    *doubt =
        f64_select((vi64)(reach <= 0.5), f64_fma(0.26 * steps, reach * reach, f64_splat(0x1p-36)),
                   f64_splat(INFINITY));
    return offset * (-0.5 * hat->inverse_variance) * (offset + (2 * (hat->excess - hat->p) + 1));
}

#endif
