/* Runs a method's check() on the combinations of parameters that a draw could meet. */
#ifndef RNGD_COMBINATIONS_H
#define RNGD_COMBINATIONS_H

#include "core/distribution.h"

rngd_status check_combinations(const rngd_sampler *sampler, rngd_error **error);

#endif
