/* Each back end's array kernels. They only schedule the paths that paths.h describes. */
#ifndef RNGD_SPECIAL_KERNEL_H
#define RNGD_SPECIAL_KERNEL_H

#include "simd/simd.h"
#include "special/function.h"

#define SF_DECLARE_KERNEL(name)       \
    sf_kernel PER_BACKEND(sf_##name); \
    sf_kernel_f32 PER_BACKEND(sf_f32_##name);
SF_EACH(SF_DECLARE_KERNEL)

#endif
