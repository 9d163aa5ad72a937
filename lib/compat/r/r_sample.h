/* The hooks that replay R's sample.int: with replacement for integers, and without for permutation.
 */
#ifndef RNGD_COMPAT_R_R_SAMPLE_H
#define RNGD_COMPAT_R_R_SAMPLE_H

#include "core/like.h"

rngd_status r_check_integers(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                             rngd_error **error);
void r_integers(void *out, const struct run *run);

rngd_status r_check_permutation(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                                rngd_error **error);
size_t r_permutation_size(const rngd_sampler *sampler, uint64_t count);
void r_permutation(void *out, const struct run *run);

#endif
