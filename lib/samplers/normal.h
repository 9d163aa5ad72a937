/* What the normal's methods, and the truncated normal, share. */
#ifndef RNGD_SAMPLERS_NORMAL_H
#define RNGD_SAMPLERS_NORMAL_H

#include "samplers/params.h"
#include "samplers/reals.h"

#define NORMAL_LOG_DENSITY "0 - ((x - mean) / std)^2 / 2"

#define NORMAL_MEAN_FIELDS                                                                  \
    .name = "mean", .domain = FINITE_REALS, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(0), \
    .example = "0", .aliases = {"loc", "mu", "location"}

#define NORMAL_STD_FIELDS                                                          \
    .name = "std", .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(1), .example = "1", \
    .aliases = {"scale", "sd", "sigma", "stddev", "stdev"}

/* Both write fma(std, z, mean). z may be `out`. */
SIMD_INLINE void scale_normals_f64(double *out, const double *z, const struct block in)
{
    const struct real_param mean = real_param_of(&in, NORMAL_MEAN);
    const struct real_param std = real_param_of(&in, NORMAL_STD);

    for (size_t i = 0; i < in.count; i += LANES64)
        f64_store(out + i,
                  f64_fma(real_param_at(&std, i), f64_load(z + i), real_param_at(&mean, i)));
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
        f32_store(out + i, f32_fma(std, f32_load(z + i), mean));
    }
}

#endif
