/*
 * The candidate and the acceptance test of G. Marsaglia and W. Tsang, "A simple method for
 * generating gamma variables" (2000), for a shape of d + 1/3 >= 1. A standard normal z stands for
 * d (1 + t)^3, where t = z / (3 sqrt d).
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_GAMMA_HAT_H
#define RNGD_DISTRIBUTIONS_SHARED_GAMMA_HAT_H

#include <math.h>

#include "math/log.h"

/* Below this |t|, the closed forms lose digits that a huge shape needs. */
#define GAMMA_SMALL_STEP 0x1p-6

struct gamma_hat {
    vf64 d, c; /* t = c z */
};

/* A shape below 1 is raised by 1. */
SIMD_INLINE vi64 gamma_is_raised(vf64 alpha)
{
    return (vi64)(alpha < 1.0);
}

SIMD_INLINE struct gamma_hat gamma_hat_of(vf64 alpha)
{
    vf64 d = alpha + f64_select(gamma_is_raised(alpha), f64_splat(2.0 / 3), f64_splat(-1.0 / 3));
    return (struct gamma_hat){d, (1.0 / 3) / f64_sqrt(d)};
}

/*
 * 1 / h, where every z in the normal quantile's central part is accepted with probability at least
 * h = 1 - 0.1 / (d - 1/4). tests/lib/hats.c holds it to that.
 */
SIMD_INLINE vf64 gamma_inverse_box_height(const struct gamma_hat *hat)
{
    return (hat->d - 0.25) / (hat->d - 0.35);
}

SIMD_INLINE vf64 gamma_candidate(const struct gamma_hat *hat, vf64 z)
{
    vf64 t = hat->c * z, root = 1 + t;
    vf64 growth = t * f64_fma(t, 3 + t, f64_splat(3));
    return f64_select((vi64)(f64_abs(t) < GAMMA_SMALL_STEP), f64_fma(hat->d, growth, hat->d),
                      hat->d * (root * root * root));
}

/* 3 (ln(1 + t) - t + t^2 / 2 - t^3 / 3) / t^4. */
SIMD_TABLE double GAMMA_ACCEPTANCE_SERIES[] = {-3.0 / 4, 3.0 / 5, -3.0 / 6, 3.0 / 7,
                                               -3.0 / 8, 3.0 / 9, -3.0 / 10};

/* ln of the probability of accepting z: 3 d (ln(1 + t) - t + t^2 / 2 - t^3 / 3). */
SIMD_INLINE vf64 gamma_log_acceptance(const struct gamma_hat *hat, vf64 z)
{
    vf64 t = hat->c * z, root = 1 + t, square = t * t;

    /* The closed form takes the t that root stands for, so the rounding of 1 + t cancels too. */
    vf64 s = root - 1;
    vf64 closed = f64_fma(s * s, 1.5 - s, 3 * (sampler_log(root) - s));
    vf64 rest = f64_select((vi64)(f64_abs(t) < GAMMA_SMALL_STEP),
                           square * square * POLYNOMIAL_F64(GAMMA_ACCEPTANCE_SERIES, t), closed);
    return f64_select((vi64)(root > 0.0), hat->d * rest, f64_splat(-INFINITY));
}

#endif
