/* Goodness of fit, end to end on the default engine. */
#include <math.h>
#include <stdlib.h>

#include "lib/chi_square.h"
#include "lib/fixtures.h"

enum {
    SIDE = 16,
    CELLS = SIDE * SIDE,
    FINE_CELLS = 1000
};

static size_t sample_size(void)
{
    return test_trials(1000000) + 20000;
}

/* Values that should be uniform on [0, 1), one at a time and in neighbouring pairs. */
static void assert_uniform_and_independent(const double *u, size_t count, const char *what)
{
    size_t singles[FINE_CELLS] = {0}, pairs[CELLS] = {0};

    for (size_t i = 0; i < count; i++) {
        require(u[i] >= 0 && u[i] <= 1, "%s: %g", what, u[i]);
        singles[(size_t)fmin(u[i] * FINE_CELLS, FINE_CELLS - 1)]++;
        if (i % 2)
            pairs[(size_t)fmin(u[i - 1] * SIDE, SIDE - 1) * SIDE +
                  (size_t)fmin(u[i] * SIDE, SIDE - 1)]++;
    }
    assert_even(singles, FINE_CELLS, count, what);
    assert_even(pairs, CELLS, count / 2, what);
}

static double area_above(double z)
{
    return erfc(z / sqrt(2)) / 2;
}

static const struct {
    const char *sampler;
    double min, max;
} normals[] = {
    {"normal", -INFINITY, INFINITY},
    {"normal dtype=float32", -INFINITY, INFINITY},
    {"truncated-normal", -2, 2},
    {"truncated-normal min=5 dtype=float32", 5, INFINITY},
    {"truncated-normal min=20 max=20.1", 20, 20.1},
    {"truncated-normal min=1 max=1.05", 1, 1.05},
};

START_TEST(normal_values_follow_their_distribution)
{
    size_t count = sample_size() / 2;
    rngd_gen *gen = random_gen();
    rngd_sampler *sampler = make_sampler("%s", normals[_i].sampler);
    double *x = draw_doubles(gen, sampler, count);
    double most = area_above(normals[_i].min), least = area_above(normals[_i].max);

    for (size_t i = 0; i < count; i++)
        x[i] = (area_above(x[i]) - least) / (most - least);
    assert_uniform_and_independent(x, count, normals[_i].sampler);
    free(x);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

static const struct {
    double n, p;
} binomials[] = {
    {1, 0.5},        {20, 0.3},   {20, 0.5},         {99, 0.1},   {101, 0.1},
    {101, 0.9},      {1459, 0.4}, {1e8, 1e-6},       {1e5, 0.77}, {0x1p53, 5e-17},
    {0x1p53, 2e-15}, {1e9, 0.4},  {8589934590, 0.5}, {1e15, 0.7}, {0x1p53, 0.5},
};

/* Spreads each count over its own share of [0, 1), which makes a right distribution uniform. */
static void spread_exactly(double *u, const int64_t *k, size_t count, double n, double p)
{
    size_t terms = (size_t)fmin(n, n * p + 10 * sqrt(n * p) + 30) + 1;
    double *below = calloc(terms + 1, sizeof *below), log_mass = n * log1p(-p);

    ck_assert_ptr_nonnull(below);
    for (size_t i = 0; i < terms; i++) {
        below[i + 1] = fmin(1, below[i] + exp(log_mass));
        log_mass += log((n - (double)i) * p / ((double)(i + 1) * (1 - p)));
    }
    for (size_t i = 0; i < count; i++) {
        require(k[i] >= 0 && (size_t)k[i] < terms, "a count of %g", (double)k[i]);
        u[i] = test_random_between(below[k[i]], below[k[i] + 1]);
    }
    free(below);
}

START_TEST(binomial_values_follow_their_distribution)
{
    double n = binomials[_i].n, p = binomials[_i].p, deviation = sqrt(n * p * (1 - p));
    size_t count = sample_size(), residues[SIDE] = {0};
    rngd_gen *gen = random_gen();
    rngd_sampler *sampler = make_sampler("binomial n=%.0f p=%a", n, p);
    int64_t *k = draw_values(gen, sampler, count);
    double *u = calloc(count, sizeof *u);

    ck_assert_ptr_nonnull(u);
    if (deviation < 1000) {
        spread_exactly(u, k, count, n, p);
    } else {
        /* The distribution is normal to well within what this sample can see, and every count
         * occurs. */
        for (size_t i = 0; i < count; i++) {
            double spread = fma(-n, p, (double)k[i]) + test_random_between(-0.5, 0.5);
            u[i] = area_above(spread / deviation);
            residues[k[i] % SIDE]++;
        }
        assert_even(residues, SIDE, count, "the low bits");
    }
    assert_uniform_and_independent(u, count, "binomial");
    free(u);
    free(k);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("fit");
    TCase *tests = test_case(suite, "fit");

    tcase_add_loop_test(tests, normal_values_follow_their_distribution, 0, COUNT_OF(normals));
    tcase_add_loop_test(tests, binomial_values_follow_their_distribution, 0, COUNT_OF(binomials));
    return suite;
}
