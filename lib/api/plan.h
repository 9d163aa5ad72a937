/* Checking a draw against its generator, and counting its words. */
#ifndef RNGD_API_PLAN_H
#define RNGD_API_PLAN_H

#include "rngd.h"

/* As rngd_plan() with no skip, but it makes no generators. */
rngd_status plan_check(const rngd_gen *gen, const rngd_sampler *sampler, uint64_t count,
                       rngd_error **error);

/* On a Sobol engine, refuses a result of several axes whose last ones are not one point. */
rngd_status check_sobol_shape(const rngd_gen *gen, const rngd_shape *result, rngd_error **error);

#endif
