/* Gamma values of scale 1 and a shape of at least 1, from which gamma and beta are made. */
#ifndef RNGD_SAMPLERS_STANDARD_GAMMA_H
#define RNGD_SAMPLERS_STANDARD_GAMMA_H

#include "core/distribution.h"
#include "simd/simd.h"

/*
 * Writes a positive, finite value for each of a block's, starting from `bits`. The shape is
 * parameter 0 or 1, raised by 1 if it is below 1. Try t takes side block 1 + param + 2 t, which
 * leaves block 0 to the caller.
 */
void PER_BACKEND(standard_gammas)(double *restrict out, const struct block *block, size_t param,
                                  const uint64_t *bits);

#endif
