/* The chi-square distribution, which is a gamma distribution. */
#ifndef RNGD_DISTRIBUTIONS_CHI_SQUARE_H
#define RNGD_DISTRIBUTIONS_CHI_SQUARE_H

#include "distributions/gamma.h"
#include "distributions/shared/inputs.h"

enum {
    CHI_SQUARE_DF
};

#define CHI_SQUARE_SCALE 2.0

SIMD_INLINE vf64 chi_square_shape(vf64 df)
{
    return 0.5 * df;
}

SIMD_LONG vf64 chi_square_draw(const struct inputs *in)
{
    return gamma_value(chi_square_shape(real_input(in, CHI_SQUARE_DF)), f64_splat(CHI_SQUARE_SCALE),
                       in->bits.b, in->side);
}

#endif
