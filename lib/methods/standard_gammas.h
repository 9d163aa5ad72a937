/* The standard gamma law over a block, for the schedules that build on it. */
#ifndef RNGD_METHODS_STANDARD_GAMMAS_H
#define RNGD_METHODS_STANDARD_GAMMAS_H

#include "methods/side_words.h"

/* standard_gamma_value(alpha, b, side) for each of a block's values. `side` is from
 * side_of_block(). */
void PER_BACKEND(standard_gammas)(double *restrict out, const struct block *block,
                                  const struct real_param *alpha, const uint64_t *b,
                                  const struct side *side);

#endif
