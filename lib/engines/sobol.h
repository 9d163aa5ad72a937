/* The hooks of sobol32, which its scrambled form builds on. */
#ifndef RNGD_ENGINES_SOBOL_H
#define RNGD_ENGINES_SOBOL_H

#include "core/engine.h"
#include "simd/simd.h"

rngd_status PER_BACKEND(sobol_check)(const struct gen_state *state, rngd_error **error);
uint64_t PER_BACKEND(sobol_length)(const struct gen_state *state);
size_t PER_BACKEND(sobol_work_size)(const struct gen_state *state);
void PER_BACKEND(sobol_start)(const struct gen_state *state, void *work);
rngd_status PER_BACKEND(sobol_jump)(const struct gen_state *state, void *work, uint64_t from,
                                    uint64_t to);
void PER_BACKEND(sobol_fill)(const struct gen_state *state, void *work, void *out, size_t count);

#endif
