/*
 * csinc in float32.
 *
 * Method: sin(pi z) times the conjugate of z, over pi |z|^2, in plain doubles and to about 40 bits.
 *         A lane is declined if either part loses more than 10 of those by cancelling.
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_FLOAT32_CSINC_F32_H
#define RNGD_SPECIAL_FLOAT32_CSINC_F32_H

#include "special/csinc.h"
#include "special/float32/paths_f32.h"
#include "special/float32/pieces_f32.h"

/* sin(pi r), for |r| <= 1/2. */
SIMD_INLINE vf64 rough_sinpi(vf64 r)
{
    return r * POLYNOMIAL(r * r, rough_sinpi_series);
}

/* sin(pi z), for finite x and |y| <= 64. */
SIMD_INLINE struct sf_value rough_complex_sinpi(vf64 x, vf64 y)
{
    vf64 whole = f64_round(x);
    vf64 sign = negate_where(is_odd(whole), f64_splat(0.5));

    /* pi y = (k + r) ln 2. The addition formulas keep sinh accurate near 0, where k is 0. */
    vf64 k = f64_round(y * PI_OVER_LN2), r = y * PI_OVER_LN2 - k;
    vf64 even = POLYNOMIAL(r * r, rough_cosh2_series);
    vf64 odd = r * POLYNOMIAL(r * r, rough_sinh2_series);
    vf64 up = power_of_two(k) * sign, down = power_of_two(-k) * sign;
    vf64 cosh = f64_fma(even, up + down, odd * (up - down));
    vf64 sinh = f64_fma(even, up - down, odd * (up + down));

    return (struct sf_value){rough_sinpi(x - whole) * cosh,
                             rough_sinpi(0.5 - f64_abs(x - whole)) * sinh};
}

SIMD_INLINE vi64 sum_keeps_bits(vf64 a, vf64 b)
{
    return WHERE(f64_abs(a + b) >= 0x1p-10 * f64_abs(a));
}

SIMD_INLINE struct sf_value rough_csinc(vf64 x, vf64 y)
{
    struct sf_value sine = rough_complex_sinpi(x, y);
    vf64 scale = 1.0 / (pi_parts[0] * f64_fma(x, x, y * y));
    vi64 sound = WHERE(f64_abs(y) <= 64) & sum_keeps_bits(x * sine.re, y * sine.im) &
                 sum_keeps_bits(x * sine.im, -y * sine.re);

    /* Adding 0 makes exact zeros positive. */
    return (struct sf_value){nan_unless(sound, (x * sine.re + y * sine.im) * scale + 0.0),
                             (x * sine.im + -y * sine.re) * scale + 0.0};
}

SF_DEFINE_ROUNDED(csinc_common_f32, rough_csinc)
SF_DEFINE_PATHS_F32(csinc, csinc_common_f32(x, y))

#endif
