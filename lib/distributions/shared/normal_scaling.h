/* From standard normals to a block's values, for every method of the normal distribution. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_NORMAL_SCALING_H
#define RNGD_DISTRIBUTIONS_SHARED_NORMAL_SCALING_H

#include "distributions/normal.h"
#include "distributions/shared/block_io.h"

/* In both, z may be `out`. */
SIMD_INLINE void scale_normals_f64(double *out, const double *z, const struct block in)
{
    const struct real_param mean = real_param_of(&in, NORMAL_MEAN);
    const struct real_param std = real_param_of(&in, NORMAL_STD);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(out + i,
                  normal_of(real_param_at(&mean, i), real_param_at(&std, i), f64_load(z + i)));
}

SIMD_INLINE void scale_normals_f32(float *out, const float *z, const struct block in)
{
    vf32 mean = f32_splat((float)in.sampler->arguments[NORMAL_MEAN].value.real);
    vf32 std = f32_splat((float)in.sampler->arguments[NORMAL_STD].value.real);

    for (size_t i = 0; i < in.count; i += LANES32) {
        if (in.columns) {
            mean = f32_load_doubles(in.columns[NORMAL_MEAN].reals + i);
            std = f32_load_doubles(in.columns[NORMAL_STD].reals + i);
        }
        f32_store(out + i, normal_of_f32(mean, std, f32_load(z + i)));
    }
}

#endif
