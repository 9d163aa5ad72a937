/* The typed calls: a sampler on the stack, and one draw. */
#include "distribution.h"

#define COUNTED(...)                     \
    (const union scalar[]){__VA_ARGS__}, \
        sizeof((union scalar[]){__VA_ARGS__}) / sizeof(union scalar)

rngd_status draw_with_scalars(rngd_gen *gen, void *out, size_t count, const char *distribution,
                              rngd_dtype dtype, const union scalar *params, size_t param_count)
{
    rngd_sampler sampler;
    rngd_status status = sampler_init(&sampler, distribution, NULL);
    if (status != RNGD_OK)
        return status;

    sampler.dtype = dtype;
    for (size_t i = 0; i < param_count; i++)
        sampler.arguments[i] = (struct argument){.given = true, .count = 1, .value = params[i]};
    status = rngd_sampler_finish(&sampler, NULL);
    return status == RNGD_OK ? rngd_sample(gen, &sampler, out, count, NULL) : status;
}

rngd_status rngd_uniform_f64(rngd_gen *gen, double *out, size_t count, double min, double max)
{
    return draw_with_scalars(gen, out, count, "uniform", RNGD_FLOAT64, COUNTED({min}, {max}));
}

rngd_status rngd_uniform_f32(rngd_gen *gen, float *out, size_t count, double min, double max)
{
    return draw_with_scalars(gen, out, count, "uniform", RNGD_FLOAT32, COUNTED({min}, {max}));
}

rngd_status rngd_normal_f64(rngd_gen *gen, double *out, size_t count, double mean, double std)
{
    return draw_with_scalars(gen, out, count, "normal", RNGD_FLOAT64, COUNTED({mean}, {std}));
}

rngd_status rngd_normal_f32(rngd_gen *gen, float *out, size_t count, double mean, double std)
{
    return draw_with_scalars(gen, out, count, "normal", RNGD_FLOAT32, COUNTED({mean}, {std}));
}

rngd_status rngd_truncated_normal_f64(rngd_gen *gen, double *out, size_t count, double mean,
                                      double std, double min, double max)
{
    return draw_with_scalars(gen, out, count, "truncated-normal", RNGD_FLOAT64,
                             COUNTED({mean}, {std}, {min}, {max}));
}

rngd_status rngd_truncated_normal_f32(rngd_gen *gen, float *out, size_t count, double mean,
                                      double std, double min, double max)
{
    return draw_with_scalars(gen, out, count, "truncated-normal", RNGD_FLOAT32,
                             COUNTED({mean}, {std}, {min}, {max}));
}

rngd_status rngd_binomial(rngd_gen *gen, int64_t *out, size_t count, int64_t n, double p)
{
    return draw_with_scalars(gen, out, count, "binomial", RNGD_INT64, COUNTED({.integer = n}, {p}));
}
