/* Holding a sampler to its law, in constant memory and with the tails looked at closely. */
#ifndef RNGD_TESTS_LIB_LAWS_H
#define RNGD_TESTS_LIB_LAWS_H

#include <stdint.h>

/* P(value <= x), for a law's two parameters. None of these uses librngd. */
typedef double law_cdf(double x, double a, double b);

law_cdf gamma_cdf;     /* alpha, scale */
law_cdf beta_cdf;      /* alpha, beta */
law_cdf lognormal_cdf; /* mu, sigma */
law_cdf poisson_cdf;   /* lambda */
law_cdf binomial_cdf;  /* n, p */
law_cdf geometric_cdf; /* p */
law_cdf failures_cdf;  /* n, p: the negative binomial */

struct law {
    const char *sampler; /* as make_sampler() takes it */
    law_cdf *cdf;
    double a, b;
};

/* Chi-square statistics as standard normal scores: a right sampler gives about -3 to 3. */
struct scores {
    double whole, tails, neighbours;
};

/* Draws `count` values from a random state, and fails the test if they do not fit. */
struct scores assert_follows(const struct law *law, uint64_t count);

#endif
