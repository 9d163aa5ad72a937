/* The calls of rngd_device.h. The distributions keep their own names, inside a namespace. */
#ifndef RNGD_CUDA_DEVICE_CALLS_H
#define RNGD_CUDA_DEVICE_CALLS_H

namespace rngd_device_detail
{

#include "cuda/device_draws.h"
#include "cuda/device_functions.h"
#include "distributions/bernoulli.h"
#include "distributions/beta.h"
#include "distributions/binomial.h"
#include "distributions/exponential.h"
#include "distributions/gamma.h"
#include "distributions/integers.h"
#include "distributions/lognormal.h"
#include "distributions/poisson.h"
#include "distributions/truncated_normal.h"
#include "distributions/uniform.h"

#define CHECKED(x, param) check<Result>(x, param##_DOMAIN)

template <typename Result>
SIMD_INLINE Result draw_uniform(rngd_device_gen *gen, double min, double max)
{
    const float_format format = format_of<Result>();
    const checked low = CHECKED(min, UNIFORM_MIN), high = CHECKED(max, UNIFORM_MAX);

    if constexpr (std::is_same_v<Result, float>)
        return draw<Result, uniform_draw_narrow>(
            gen, min <= max && !uniform_is_empty(min, max, &format), low, high);
    else
        return draw<Result, uniform_draw>(gen, min <= max, low, high);
}

template <typename Result>
SIMD_INLINE Result draw_normal(rngd_device_gen *gen, double mean, double std)
{
    const checked centre = CHECKED(mean, NORMAL_MEAN), spread = CHECKED(std, NORMAL_STD);

    if constexpr (std::is_same_v<Result, float>)
        return draw<Result, normal_draw_narrow>(gen, true, centre, spread);
    else
        return draw<Result, normal_draw>(gen, true, centre, spread);
}

template <typename Result>
SIMD_INLINE Result draw_truncated_normal(rngd_device_gen *gen, double mean, double std, double min,
                                         double max)
{
    const float_format format = format_of<Result>();

    return draw<Result, truncated_normal_draw>(
        gen, min <= max && !truncation_is_empty(min, max, &format), CHECKED(mean, NORMAL_MEAN),
        CHECKED(std, NORMAL_STD), CHECKED(min, NORMAL_MIN), CHECKED(max, NORMAL_MAX));
}

template <typename Result> SIMD_INLINE Result draw_exponential(rngd_device_gen *gen, double scale)
{
    return draw<Result, exponential_draw>(gen, true, CHECKED(scale, EXPONENTIAL_SCALE));
}

template <typename Result>
SIMD_INLINE Result draw_lognormal(rngd_device_gen *gen, double mu, double sigma)
{
    return draw<Result, lognormal_draw>(gen, true, CHECKED(mu, LOGNORMAL_MU),
                                        CHECKED(sigma, LOGNORMAL_SIGMA));
}

template <typename Result>
SIMD_INLINE Result draw_gamma(rngd_device_gen *gen, double alpha, double scale)
{
    return draw<Result, gamma_draw, true>(gen, true, CHECKED(alpha, GAMMA_ALPHA),
                                          CHECKED(scale, GAMMA_SCALE));
}

template <typename Result>
SIMD_INLINE Result draw_beta(rngd_device_gen *gen, double alpha, double beta)
{
    return draw<Result, beta_draw, true>(gen, true, CHECKED(alpha, BETA_ALPHA),
                                         CHECKED(beta, BETA_BETA));
}

template <typename Result>
SIMD_INLINE Result draw_binomial(rngd_device_gen *gen, int64_t n, double p)
{
    return draw<Result, binomial_draw>(gen, true, CHECKED(n, BINOMIAL_N), CHECKED(p, BINOMIAL_P));
}

template <typename Result>
SIMD_INLINE Result draw_integers(rngd_device_gen *gen, int64_t min, int64_t max)
{
    return draw<Result, integers_draw>(gen, min <= max, checked{min, true}, checked{max, true});
}

template <typename Result> SIMD_INLINE Result draw_bernoulli(rngd_device_gen *gen, double p)
{
    return draw<Result, bernoulli_draw>(gen, true, CHECKED(p, BERNOULLI_P));
}

template <typename Result> SIMD_INLINE Result draw_poisson(rngd_device_gen *gen, double lambda)
{
    return draw<Result, poisson_draw>(gen, true, CHECKED(lambda, POISSON_LAMBDA));
}

} // namespace rngd_device_detail

RNGD_DEVICE_CALL void rngd_device_init(rngd_device_gen *gen, uint64_t seed, uint64_t subsequence,
                                       uint64_t position)
{
    *gen = {seed, subsequence, position, {}};
    if (position % 4 != 0)
        rngd_device_detail::load_block(gen);
}

#define LISTED(...) __VA_ARGS__
#define DEFINE_DRAW(Result, call, name, params, arguments)                          \
    RNGD_DEVICE_CALL Result rngd_device_##call(rngd_device_gen *gen, LISTED params) \
    {                                                                               \
        return rngd_device_detail::draw_##name<Result>(gen, LISTED arguments);      \
    }
#define DEFINE_INTEGER_DRAW(name, params, arguments) \
    DEFINE_DRAW(int64_t, name, name, params, arguments)
#define DEFINE_REAL_DRAWS(name, params, arguments)           \
    DEFINE_DRAW(double, name##_f64, name, params, arguments) \
    DEFINE_DRAW(float, name##_f32, name, params, arguments)

DEFINE_REAL_DRAWS(uniform, (double min, double max), (min, max))
DEFINE_REAL_DRAWS(normal, (double mean, double std), (mean, std))
DEFINE_REAL_DRAWS(truncated_normal, (double mean, double std, double min, double max),
                  (mean, std, min, max))
DEFINE_REAL_DRAWS(exponential, (double scale), (scale))
DEFINE_REAL_DRAWS(lognormal, (double mu, double sigma), (mu, sigma))
DEFINE_REAL_DRAWS(gamma, (double alpha, double scale), (alpha, scale))
DEFINE_REAL_DRAWS(beta, (double alpha, double beta), (alpha, beta))
DEFINE_INTEGER_DRAW(binomial, (int64_t n, double p), (n, p))
DEFINE_INTEGER_DRAW(integers, (int64_t min, int64_t max), (min, max))
DEFINE_INTEGER_DRAW(bernoulli, (double p), (p))
DEFINE_INTEGER_DRAW(poisson, (double lambda), (lambda))

#define DOUBLE_NAMED(k, name) double name
#define FLOAT_NAMED(k, name) float name
#define DEFINE_FUNCTION_CALL(call, DECLARED, names, ...)              \
    RNGD_DEVICE_CALL auto call(MAP_ARGUMENTS(DECLARED, names))        \
    {                                                                 \
        return rngd_device_detail::function_value<__VA_ARGS__> names; \
    }
#define DEFINE_FUNCTION_CALLS(name, names, covers, common, rare, common_f32, ...)  \
    DEFINE_FUNCTION_CALL(rngd_device_sf_##name##_f64, DOUBLE_NAMED, names,         \
                         rngd_device_detail::covers, rngd_device_detail::common,   \
                         rngd_device_detail::rare, rngd_device_detail::common_f32) \
    DEFINE_FUNCTION_CALL(rngd_device_sf_##name##_f32, FLOAT_NAMED, names,          \
                         rngd_device_detail::covers, rngd_device_detail::common,   \
                         rngd_device_detail::rare, rngd_device_detail::common_f32)

EACH_FUNCTION(DEFINE_FUNCTION_CALLS)

#endif
