/* Parts of draws, chosen at random. */
#ifndef RNGD_TESTS_LIB_ANY_PART_H
#define RNGD_TESTS_LIB_ANY_PART_H

#include "rngd.h"

/*
 * A box in a whole of three axes, with a fourth for any vectors. Its runs are short or long. With
 * `is_listed` it has subsequences, which last until the next call.
 */
rngd_part any_part(const rngd_sampler *sampler, bool is_listed);

#endif
