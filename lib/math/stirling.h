/* The parts of a log factorial that do not cancel, after Loader (2000). */
#ifndef RNGD_MATH_STIRLING_H
#define RNGD_MATH_STIRLING_H

#include "math/log.h"

/* ln x! less Stirling's formula, for a whole number x >= 1. */
SIMD_INLINE vf64 stirling_error(vf64 x)
{
    const size_t tabled = TERMS_OF(STIRLING_SMALL);
    vf64 inverse = 1 / x;
    vf64 error = inverse * POLYNOMIAL_F64(STIRLING_SERIES, inverse * inverse);
    vi64 small = (vi64)(x <= (double)tabled);

    if (mask64_any(small))
        error =
            f64_select(small, f64_look_up(STIRLING_SMALL, i64_from_small(x - 1) & small), error);
    return error;
}

/*
 * (x - 1/2) ln(x / centre) - d, where d = x - centre is given accurately. With s = d / (x + centre)
 * the logarithm is 2 atanh s, and 2 x s - d = d s, so near the centre nothing large is subtracted.
 */
SIMD_INLINE vf64 stirling_deviance(vf64 x, vf64 centre, vf64 d)
{
    vf64 s = d / (x + centre);
    vf64 deviance = f64_fma(x - 0.5, atanh_excess(s), (d - 1) * s);
    vi64 far = (vi64)(f64_abs(s) > ATANH_EXCESS_LIMIT);

    if (mask64_any(far))
        deviance = f64_select(far, f64_fma(x - 0.5, sampler_log(x / centre), -d), deviance);
    return deviance;
}

#endif
