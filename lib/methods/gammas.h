/* The gamma law over a block, for the schedules that build on it. */
#ifndef RNGD_METHODS_GAMMAS_H
#define RNGD_METHODS_GAMMAS_H

#include "methods/block_io.h"

/* gamma_value() for each of a block's values, as doubles if `wide` and otherwise as floats. */
void PER_BACKEND(gammas)(void *out, const struct block *block, const struct real_param *alpha,
                         const struct real_param *scale, bool wide);

#endif
