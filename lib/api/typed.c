/* The typed calls: a sampler on the stack, and one draw. */
#include "api/sampler_setup.h"

#define COUNTED(...) (const union scalar[]){__VA_ARGS__}, COUNT_AS(union scalar, __VA_ARGS__)

static rngd_status draw_with_scalars(rngd_gen *gen, void *out, size_t count,
                                     const char *distribution, rngd_dtype dtype,
                                     const union scalar *params, size_t param_count)
{
    rngd_sampler sampler;
    rngd_status status = sampler_init(&sampler, distribution, NULL);
    if (status != RNGD_OK)
        return status;

    sampler_set_scalars(&sampler, dtype, params, param_count);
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

rngd_status rngd_integers(rngd_gen *gen, int64_t *out, size_t count, int64_t min, int64_t max)
{
    return draw_with_scalars(gen, out, count, "integers", RNGD_INT64,
                             COUNTED({.integer = min}, {.integer = max}));
}

rngd_status rngd_bernoulli(rngd_gen *gen, int64_t *out, size_t count, double p)
{
    return draw_with_scalars(gen, out, count, "bernoulli", RNGD_INT64, COUNTED({p}));
}

rngd_status rngd_poisson(rngd_gen *gen, int64_t *out, size_t count, double lambda)
{
    return draw_with_scalars(gen, out, count, "poisson", RNGD_INT64, COUNTED({lambda}));
}

rngd_status rngd_exponential_f64(rngd_gen *gen, double *out, size_t count, double scale)
{
    return draw_with_scalars(gen, out, count, "exponential", RNGD_FLOAT64, COUNTED({scale}));
}

rngd_status rngd_exponential_f32(rngd_gen *gen, float *out, size_t count, double scale)
{
    return draw_with_scalars(gen, out, count, "exponential", RNGD_FLOAT32, COUNTED({scale}));
}

rngd_status rngd_lognormal_f64(rngd_gen *gen, double *out, size_t count, double mu, double sigma)
{
    return draw_with_scalars(gen, out, count, "lognormal", RNGD_FLOAT64, COUNTED({mu}, {sigma}));
}

rngd_status rngd_lognormal_f32(rngd_gen *gen, float *out, size_t count, double mu, double sigma)
{
    return draw_with_scalars(gen, out, count, "lognormal", RNGD_FLOAT32, COUNTED({mu}, {sigma}));
}

rngd_status rngd_gamma_f64(rngd_gen *gen, double *out, size_t count, double alpha, double scale)
{
    return draw_with_scalars(gen, out, count, "gamma", RNGD_FLOAT64, COUNTED({alpha}, {scale}));
}

rngd_status rngd_gamma_f32(rngd_gen *gen, float *out, size_t count, double alpha, double scale)
{
    return draw_with_scalars(gen, out, count, "gamma", RNGD_FLOAT32, COUNTED({alpha}, {scale}));
}

rngd_status rngd_beta_f64(rngd_gen *gen, double *out, size_t count, double alpha, double beta)
{
    return draw_with_scalars(gen, out, count, "beta", RNGD_FLOAT64, COUNTED({alpha}, {beta}));
}

rngd_status rngd_beta_f32(rngd_gen *gen, float *out, size_t count, double alpha, double beta)
{
    return draw_with_scalars(gen, out, count, "beta", RNGD_FLOAT32, COUNTED({alpha}, {beta}));
}

rngd_status rngd_permutation(rngd_gen *gen, int64_t *out, size_t count, int64_t n)
{
    return draw_with_scalars(gen, out, count, "permutation", RNGD_INT64, COUNTED({.integer = n}));
}
