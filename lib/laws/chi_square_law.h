/* The chi-square law, which is a gamma law. */
#ifndef RNGD_LAWS_CHI_SQUARE_LAW_H
#define RNGD_LAWS_CHI_SQUARE_LAW_H

#include "laws/gamma_law.h"

#define CHI_SQUARE_SCALE 2.0

SIMD_INLINE vf64 chi_square_shape(vf64 df)
{
    return 0.5 * df;
}

LAW vf64 chi_square_value(vf64 df, vu64 b, struct side side)
{
    return gamma_value(chi_square_shape(df), f64_splat(CHI_SQUARE_SCALE), b, side);
}

#endif
