/* Other libraries' methods, which the registry adds to our distributions. */
#ifndef RNGD_COMPAT_METHODS_H
#define RNGD_COMPAT_METHODS_H

#include "core/distribution.h"
#include "simd/simd.h"

extern const struct method PER_BACKEND(box_muller);
extern const struct method PER_BACKEND(rocrand_normal);
extern const struct method PER_BACKEND(rocrand_uniform);
extern const struct method PER_BACKEND(paddle_binomial);
extern const struct method PER_BACKEND(paddle_truncated_normal);
extern const struct method PER_BACKEND(paddle_uniform);

#endif
