/* The gamma law. Below a shape of 1, a value is one of alpha + 1 times U^(1 / alpha). */
#ifndef RNGD_LAWS_GAMMA_LAW_H
#define RNGD_LAWS_GAMMA_LAW_H

#include "laws/standard_gamma_law.h"
#include "math/exp.h"

/* The logarithm of the square root of U^(1 / alpha). An alpha of either zero gives -infinity. */
SIMD_INLINE vf64 gamma_log_root(vf64 alpha, vu64 side_bits)
{
    return 0.5 * sampler_log(open_uniform_64(side_bits)) / f64_abs(alpha);
}

/*
 * The power goes in as two square roots, one on each side of a large scale: by itself it may
 * underflow where the value does not.
 */
SIMD_INLINE vf64 gamma_lowered(vf64 standard, vf64 log_root, vf64 scale)
{
    vf64 root = sampler_exp_anywhere(log_root), one = f64_splat(1);
    return (standard * root) * (f64_max(scale, one) * root) * f64_min(scale, one);
}

/* From the standard gamma's value. */
SIMD_INLINE vf64 gamma_of(vf64 alpha, vf64 scale, vf64 standard, struct side side)
{
    vi64 raised = gamma_is_raised(alpha);

    if (!mask64_any(raised))
        return standard * scale;
    vf64 log_root = gamma_log_root(alpha, side_block(side, 0).first);
    return f64_select(raised, gamma_lowered(standard, log_root, scale), standard * scale);
}

LAW vf64 gamma_value(vf64 alpha, vf64 scale, vu64 b, struct side side)
{
    return gamma_of(alpha, scale, standard_gamma_value(alpha, b, side_of_gamma(side, 0)), side);
}

#endif
