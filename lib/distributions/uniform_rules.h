/* What the uniform distribution's methods share. */
#ifndef RNGD_DISTRIBUTIONS_UNIFORM_RULES_H
#define RNGD_DISTRIBUTIONS_UNIFORM_RULES_H

#include "core/distribution.h"
#include "simd/simd.h"

/* Refuses bounds unless min <= max. */
rngd_status PER_BACKEND(uniform_check_order)(const rngd_sampler *sampler,
                                             const union scalar *params, rngd_error **error);

/* A method's resolve() and check_draw(), for the diagonal. */
rngd_status PER_BACKEND(uniform_check_diagonal)(const rngd_sampler *sampler, const rngd_gen *gen,
                                                uint64_t skip, uint64_t count, rngd_error **error);
void PER_BACKEND(uniform_resolve_diagonal)(rngd_sampler *sampler);

#endif
