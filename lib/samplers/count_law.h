/*
 * What the kernels in counts.h need of a law. They are compiled into each distribution's file,
 * which defines `struct trials`, a vector of its parameters, then includes counts.h, and then
 * defines these functions.
 */
#ifndef RNGD_SAMPLERS_COUNT_LAW_H
#define RNGD_SAMPLERS_COUNT_LAW_H

#include "samplers/binomial_hat.h"
#include "samplers/count_inversion.h"

/* The parameters: the sampler's scalars, those of values i onwards, and those of listed values. */
SIMD_INLINE struct trials fixed_trials(const rngd_sampler *sampler);
SIMD_INLINE struct trials load_trials(const struct block *block, size_t i);
SIMD_INLINE struct trials gather_trials(const struct block *block, const uint16_t *list);

/* The law of the count k. log_mass() is ln P(mode + offset), plus a constant. */
SIMD_INLINE vf64 mean_count(const struct trials *trials);
SIMD_INLINE struct masses first_mass(const struct trials *trials);
SIMD_INLINE struct hat hat_over(const struct trials *trials);
SIMD_INLINE vf64 log_mass(const struct trials *trials, const struct hat *hat, vf64 offset);

/* The value that a count stands for: k, or a constant less k. */
SIMD_INLINE vi64 successes(const struct trials *trials, vu64 k);

#endif
