/* Goodness of fit of the everyday distributions, on both sides of each change of method. */
#include "lib/fixtures.h"
#include "lib/laws.h"

#define POISSON(lambda)                                   \
    {                                                     \
        "poisson lambda=" #lambda, poisson_cdf, lambda, 0 \
    }
#define GAMMA(alpha, scale)                                             \
    {                                                                   \
        "gamma alpha=" #alpha " scale=" #scale, gamma_cdf, alpha, scale \
    }
#define BETA(alpha, beta)                                          \
    {                                                              \
        "beta alpha=" #alpha " beta=" #beta, beta_cdf, alpha, beta \
    }
#define FAILURES(n, p)                                         \
    {                                                          \
        "negative-binomial n=" #n " p=" #p, failures_cdf, n, p \
    }
#define GEOMETRIC(p)                           \
    {                                          \
        "geometric p=" #p, geometric_cdf, p, 0 \
    }

static const struct law laws[] = {
    POISSON(0.001),
    POISSON(0.7),
    POISSON(9.999),
    POISSON(10),
    POISSON(10.99),
    POISSON(33.3),
    POISSON(746),
    POISSON(604800),
    POISSON(1e15),
    POISSON(0x1p52),
    GAMMA(0.001, 1e300),
    GAMMA(0.05, 2),
    GAMMA(0.999, 1e-200),
    GAMMA(1, 3),
    GAMMA(1.001, 1),
    GAMMA(2.5, 1),
    GAMMA(40, 1),
    GAMMA(1e4, 1),
    GAMMA(1e12, 1),
    GAMMA(1e24, 1),
    BETA(0.001, 0.001),
    BETA(1e-49, 3e-49),
    BETA(5e-324, 5e-324),
    BETA(0.5, 0.5),
    BETA(0.1, 0.1),
    BETA(0.02, 0.9),
    BETA(1e-49, 1),
    BETA(0.2, 0.9),
    BETA(1, 1),
    BETA(2, 5),
    BETA(3, 3),
    BETA(0.1, 300),
    BETA(5, 0.02),
    BETA(1, 0.5),
    BETA(3000, 7000),
    BETA(2, 1e200),
    {"gamma alpha=0.5 dtype=float32", gamma_cdf, 0.5, 1},
    {"exponential scale=2.5", gamma_cdf, 1, 2.5},
    {"exponential dtype=float32", gamma_cdf, 1, 1},
    {"lognormal mu=1 sigma=0.5", lognormal_cdf, 1, 0.5},
    {"lognormal mu=-100 sigma=300", lognormal_cdf, -100, 300},
    {"lognormal dtype=float32", lognormal_cdf, 0, 1},
    {"bernoulli p=0.3", binomial_cdf, 1, 0.3},
    {"categorical weights=1,4,6,4,1", binomial_cdf, 4, 0.5},
    {"chi-square df=0.3", gamma_cdf, 0.15, 2},
    {"chi-square df=2", gamma_cdf, 1, 2},
    {"chi-square df=7 dtype=float32", gamma_cdf, 3.5, 2},
    GEOMETRIC(0.999),
    GEOMETRIC(0.3),
    GEOMETRIC(3.8e-9),
    GEOMETRIC(3.7e-9),
    GEOMETRIC(4e-18),
    FAILURES(0.01, 0.05),
    FAILURES(1, 0.5),
    FAILURES(5, 0.33),
    FAILURES(2.5, 0.02),
    FAILURES(3000, 0.999),
    {"negative-binomial n=1 p=2e-14", geometric_cdf, 2e-14, 0},
    {"negative-binomial n=4e15 p=0x1.ffffffffffff0p-1", poisson_cdf, 4e15 * 0x1p-49, 0},
};

START_TEST(values_follow_their_law)
{
    assert_follows(&laws[_i], test_trials(1000000) + 20000);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("regimes");

    tcase_add_loop_test(test_case(suite, "regimes"), values_follow_their_law, 0, COUNT_OF(laws));
    return suite;
}
