/* The table of a multivariate normal sampler: the factor of each of its covariances. */
#ifndef RNGD_DISTRIBUTIONS_COVARIANCES_H
#define RNGD_DISTRIBUTIONS_COVARIANCES_H

#include "core/distribution.h"
#include "simd/simd.h"

size_t PER_BACKEND(factors_size)(const rngd_sampler *sampler);
rngd_status PER_BACKEND(factors_set_up)(rngd_sampler *sampler, rngd_error **error);

#endif
