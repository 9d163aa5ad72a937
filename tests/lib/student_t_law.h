/* Student's t, which the library lacks, to show that its laws compose. */
#ifndef RNGD_X_H
#define RNGD_X_H

#include "laws/gamma_law.h"
#include "laws/normal_law.h"

/* z / sqrt(g), where z is normal and g is gamma with shape df / 2 and mean 1. */
LAW vf64 student_t_value(vf64 df, struct bits bits, struct side side)
{
    vf64 g = gamma_value(0.5 * df, 2 / df, side_block(side, 0).first, side_after(side, 1));
    return standard_normal_value(bits) / f64_sqrt(g);
}

#endif
