/*
 * Student's t, as one coordinate of a point in the plane: R. W. Bailey, "Polar generation of random
 * variates with the t-distribution" (1994). The point's angle is uniform, and its squared radius is
 * df (e^(2 E / df) - 1) for an exponential E. Nothing is rejected, and an infinite df gives Box and
 * Muller's normal.
 */
#ifndef RNGD_DISTRIBUTIONS_STUDENT_T_H
#define RNGD_DISTRIBUTIONS_STUDENT_T_H

#include "distributions/exponential.h"
#include "distributions/shared/inputs.h"
#include "math/scaled_exp.h"
#include "math/sincos.h"

enum {
    STUDENT_T_DF,
    STUDENT_T_LOC,
    STUDENT_T_SCALE
};

/* Below this range every value overflows, and above it none can be told from a normal one. */
SIMD_INLINE vf64 student_t_freedom(vf64 df)
{
    return f64_min(f64_max(df, f64_splat(0x1p-70)), f64_splat(0x1p200));
}

SIMD_INLINE vf64 student_t_growth(vf64 df, struct bits bits)
{
    return f64_min(standard_exponential_value(bits) / student_t_freedom(df),
                   f64_splat(SCALED_EXP_LIMIT));
}

/* The radius over 2^k. With e^growth = 2^k (1 + m), its square is df (m (2 + m) + 1 - 4^-k). */
SIMD_INLINE vf64 student_t_radius(vf64 df, vf64 growth, vf64 *k)
{
    vu64 exponent;
    vf64 m = expm1_reduced(growth, &exponent);

    *k = (vf64)exponent - EXPONENT_SHIFT;
    vf64 rest = 1 - power_of_two(f64_max(-2 * *k, f64_splat(-100)));
    return f64_sqrt(student_t_freedom(df) * f64_fma(m, 2 + m, rest));
}

SIMD_INLINE vf64 student_t_of(vf64 loc, vf64 scale, vf64 radius, vf64 k, vu64 angle_bits)
{
    vf64 sine = sincos_of_half_turns(centred_uniform(bits_of_64(angle_bits))).sin;
    return loc + scaled_by_power_of_two(scale, radius * sine, k);
}

SIMD_LONG vf64 student_t_draw(const struct inputs *in)
{
    const vf64 df = real_input(in, STUDENT_T_DF);
    vf64 k, radius = student_t_radius(df, student_t_growth(df, in->bits), &k);

    return student_t_of(real_input(in, STUDENT_T_LOC), real_input(in, STUDENT_T_SCALE), radius, k,
                        side_block(in->side, 0).first);
}

#endif
