// The samplers that bench/peers.py races: libstdc++'s, and GSL's where it is installed.
#include <cstddef>
#include <cstdint>
#include <random>

template <typename Value, typename Draw> static void fill(void *out, size_t count, Draw draw)
{
    for (size_t i = 0; i < count; i++)
        static_cast<Value *>(out)[i] = static_cast<Value>(draw());
}

template <typename Draw> static double within(double low, double high, Draw draw)
{
    for (;;) {
        double x = draw();
        if (x >= low && x <= high)
            return x;
    }
}

// Moves the values in range to the front, without a branch, and gives their number.
extern "C" size_t keep_within(double *x, size_t count, double low, double high)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        double value = x[i];
        x[kept] = value;
        kept += static_cast<size_t>((value >= low) & (value <= high));
    }
    return kept;
}

static std::mt19937_64 twister(42);

extern "C" void cxx_uniform(void *out, size_t count, double low, double high)
{
    std::uniform_real_distribution<double> distribution(low, high);
    fill<double>(out, count, [&] { return distribution(twister); });
}

extern "C" void cxx_normal(void *out, size_t count, double mean, double std)
{
    std::normal_distribution<double> distribution(mean, std);
    fill<double>(out, count, [&] { return distribution(twister); });
}

extern "C" void cxx_central(void *out, size_t count, double low, double high)
{
    std::normal_distribution<double> distribution;
    fill<double>(out, count,
                 [&] { return within(low, high, [&] { return distribution(twister); }); });
}

extern "C" void cxx_exponential(void *out, size_t count, double scale)
{
    std::exponential_distribution<double> distribution(1 / scale);
    fill<double>(out, count, [&] { return distribution(twister); });
}

extern "C" void cxx_lognormal(void *out, size_t count, double mu, double sigma)
{
    std::lognormal_distribution<double> distribution(mu, sigma);
    fill<double>(out, count, [&] { return distribution(twister); });
}

extern "C" void cxx_gamma(void *out, size_t count, double alpha, double scale)
{
    std::gamma_distribution<double> distribution(alpha, scale);
    fill<double>(out, count, [&] { return distribution(twister); });
}

extern "C" void cxx_poisson(void *out, size_t count, double lambda)
{
    std::poisson_distribution<int64_t> distribution(lambda);
    fill<int64_t>(out, count, [&] { return distribution(twister); });
}

extern "C" void cxx_binomial(void *out, size_t count, double n, double p)
{
    std::binomial_distribution<int64_t> distribution(static_cast<int64_t>(n), p);
    fill<int64_t>(out, count, [&] { return distribution(twister); });
}

#ifdef WITH_GSL
#define HAVE_INLINE
#include <gsl/gsl_randist.h>

static gsl_rng *const taus = gsl_rng_alloc(gsl_rng_taus2);

extern "C" void gsl_uniform(void *out, size_t count, double low, double high)
{
    fill<double>(out, count, [=] { return low + (high - low) * gsl_rng_uniform(taus); });
}

extern "C" void gsl_normal(void *out, size_t count, double mean, double std)
{
    fill<double>(out, count, [=] { return mean + gsl_ran_gaussian_ziggurat(taus, std); });
}

extern "C" void gsl_central(void *out, size_t count, double low, double high)
{
    fill<double>(out, count, [=] {
        return within(low, high, [] { return gsl_ran_gaussian_ziggurat(taus, 1); });
    });
}

extern "C" void gsl_tail(void *out, size_t count, double low, double)
{
    fill<double>(out, count, [=] { return gsl_ran_ugaussian_tail(taus, low); });
}

extern "C" void gsl_exponential(void *out, size_t count, double scale)
{
    fill<double>(out, count, [=] { return gsl_ran_exponential(taus, scale); });
}

extern "C" void gsl_lognormal(void *out, size_t count, double mu, double sigma)
{
    fill<double>(out, count, [=] { return gsl_ran_lognormal(taus, mu, sigma); });
}

extern "C" void gsl_gamma(void *out, size_t count, double alpha, double scale)
{
    fill<double>(out, count, [=] { return gsl_ran_gamma(taus, alpha, scale); });
}

extern "C" void gsl_beta(void *out, size_t count, double alpha, double beta)
{
    fill<double>(out, count, [=] { return gsl_ran_beta(taus, alpha, beta); });
}

extern "C" void gsl_poisson(void *out, size_t count, double lambda)
{
    fill<int64_t>(out, count, [=] { return gsl_ran_poisson(taus, lambda); });
}

extern "C" void gsl_binomial(void *out, size_t count, double n, double p)
{
    fill<int64_t>(out, count, [=] { return gsl_ran_binomial(taus, p, static_cast<unsigned>(n)); });
}
#endif
