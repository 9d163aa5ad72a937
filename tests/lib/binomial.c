/* The binomial's two algorithms against the exact probabilities. */
#include <inttypes.h>
#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

#include "distributions/shared/count_hat.h"
#include "lib/fixtures.h"

#define NEAREST MPFR_RNDN
#define REAL(name) MPFR_DECL_INIT(name, 160)

/* Adds count ln(chance) - ln(count!). */
static void add_outcome(mpfr_t sum, double count, const mpfr_t chance)
{
    REAL(term);

    mpfr_log(term, chance, NEAREST);
    mpfr_mul_d(term, term, count, NEAREST);
    mpfr_add(sum, sum, term, NEAREST);
    mpfr_set_d(term, count, NEAREST);
    mpfr_add_ui(term, term, 1, NEAREST);
    mpfr_lngamma(term, term, NEAREST);
    mpfr_sub(sum, sum, term, NEAREST);
}

static void exact_log_mass(mpfr_t result, double n, double p, double k)
{
    REAL(chance);

    mpfr_set_d(result, n, NEAREST);
    mpfr_add_ui(result, result, 1, NEAREST);
    mpfr_lngamma(result, result, NEAREST);
    mpfr_set_d(chance, p, NEAREST);
    add_outcome(result, k, chance);
    mpfr_ui_sub(chance, 1, chance, NEAREST);
    add_outcome(result, n - k, chance);
}

static struct hat random_hat(void)
{
    double n = floor(exp2(test_random_between(4.4, test_random_below(2) ? 53 : 9)));
    double p = exp2(test_random_between(log2(10 / n), -1));
    return hat_of(f64_splat(n), f64_splat(p));
}

static double log_ratio(const struct hat *hat, vf64 offset)
{
    return (hat_log_mass(hat, offset) - hat_log_mass(hat, f64_splat(0)))[0];
}

START_TEST(the_acceptance_test_is_the_exact_log_mass)
{
    REAL(exact);
    REAL(peak);

    for (size_t trial = 0; trial < test_trials(1500); trial++) {
        struct hat hat = trial % 16 ? random_hat() : hat_of(f64_splat(0x1p53), f64_splat(0.5));
        double n = hat.n[0], p = hat.p[0], mode = hat.mode[0];
        double k = fmax(0, fmin(n, mode + round(test_random_between(-9, 9) * sqrt(n * p))));

        exact_log_mass(exact, n, p, k);
        exact_log_mass(peak, n, p, mode);
        mpfr_sub(exact, exact, peak, NEAREST);
        double wanted = mpfr_get_d(exact, NEAREST), got = log_ratio(&hat, f64_splat(k - mode));
        require(fabs(got - wanted) <= 1e-14 * (1 + fabs(wanted)), "n=%.0f p=%a k=%.0f: off by %g",
                n, p, k, got - wanted);
    }
}
END_TEST

START_TEST(the_estimate_is_within_its_doubt)
{
    for (size_t trial = 0; trial < test_trials(3000); trial++) {
        struct hat hat = random_hat();
        for (size_t i = 0; i < 100; i++) {
            double reach = 15 * sqrt(hat.n[0] * hat.p[0]) * exp2(-(double)(i % 25));
            vf64 offset = f64_splat(round(test_random_between(-reach, reach))), doubt;
            if (!mask64_any(hat_in_support(&hat, offset)))
                continue;
            double error =
                hat_estimate_log_ratio(&hat, offset, &doubt)[0] - log_ratio(&hat, offset);
            require(fabs(error) < doubt[0], "n=%.0f p=%a offset=%.0f", hat.n[0], hat.p[0],
                    offset[0]);
        }
    }
}
END_TEST

START_TEST(the_mass_lies_under_the_hat_and_over_the_box)
{
    for (size_t trial = 0; trial < test_trials(1500); trial++) {
        struct hat hat = random_hat();
        for (size_t i = 0; i < 200; i++) {
            double u = test_random_between(-0.4999, 0.4999);
            vf64 slope, offset = hat_offset(&hat, f64_splat(u), &slope);
            double height = mask64_any(hat_in_support(&hat, offset))
                                ? exp(log_ratio(&hat, offset)) * slope[0] / hat.alpha[0]
                                : 0;
            require(height <= 1 && (fabs(u) > 0.43 || height >= hat.v_r[0]),
                    "n=%.0f p=%a u=%a: height %g", hat.n[0], hat.p[0], u, height);
        }
    }
}
END_TEST

/* Checks that P(X < k) <= u <= P(X <= k), to a small part of the nearer tail. */
static void check_inversion(double n, double p, uint64_t b, int64_t k)
{
    REAL(mass);
    REAL(sum);
    REAL(odds);
    double slack = b >> 44 == 0xFFFFF ? 0x1p-64 + (double)~b * 0x1p-64 * 1e-12 : 1e-14;

    exact_log_mass(mass, n, p, 0);
    mpfr_exp(mass, mass, NEAREST);
    mpfr_set_d(odds, p, NEAREST);
    mpfr_ui_sub(odds, 1, odds, NEAREST);
    mpfr_d_div(odds, p, odds, NEAREST);
    mpfr_set_uj_2exp(sum, b, -64, NEAREST);
    mpfr_neg(sum, sum, NEAREST);
    for (int64_t i = 0; i < k; i++) {
        mpfr_add(sum, sum, mass, NEAREST);
        mpfr_mul(mass, mass, odds, NEAREST);
        mpfr_mul_d(mass, mass, n - (double)i, NEAREST);
        mpfr_div_si(mass, mass, (long)i + 1, NEAREST);
    }
    bool not_too_high = mpfr_cmp_d(sum, slack) <= 0;
    mpfr_add(sum, sum, mass, NEAREST);
    require(k >= 0 && (double)k <= n && not_too_high && mpfr_cmp_d(sum, -slack) >= 0,
            "n=%.0f p=%a b=%" PRIx64 " gives %" PRId64, n, p, b, k);
}

START_TEST(inversion_is_exact_far_into_the_tail)
{
    enum {
        COUNT = 24
    };

    for (size_t trial = 0; trial < test_trials(150); trial++) {
        double n = floor(exp2(test_random_between(0, trial % 2 ? 53 : 6)));
        double mean = trial % 3 ? test_random_between(0, 10) : exp2(test_random_between(-70, 0));
        double p = fmin(0.5, mean / n);
        uint64_t *words = searching_words(COUNT);
        rngd_gen *gen = scripted_gen(words, COUNT);
        int64_t k[COUNT];

        ck_assert_ok(rngd_binomial(gen, k, COUNT, (int64_t)n, p));
        for (size_t i = 0; i < COUNT; i++)
            check_inversion(n, p, words[i], k[i]);
        free(words);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(extreme_words_stay_in_the_support)
{
    enum {
        COUNT = 2000
    };
    static const struct {
        int64_t n;
        double p;
        int64_t least, most;
    } cases[] = {
        {0, 0.5, 0, 0},
        {5, 0, 0, 0},
        {16777217, 1, 16777217, 16777217},
        {1, 0.5, 0, 1},
        {20, 0.5, 0, 20},
        {INT64_C(1) << 53, 5e-324, 0, 0},
        {101, 0.9, 0, 101},
        {INT64_C(1) << 53, 1 - 0x1p-53, (INT64_C(1) << 53) - 30, INT64_C(1) << 53},
    };
    uint64_t *words = searching_words(COUNT);
    rngd_gen *gen = scripted_gen(words, COUNT);
    int64_t k[COUNT];

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_ok(rngd_binomial(gen, k, COUNT, cases[i].n, cases[i].p));
        for (size_t j = 0; j < COUNT; j++)
            require(k[j] >= cases[i].least && k[j] <= cases[i].most, "case %zu: %" PRId64, i, k[j]);
    }
    free(words);
    rngd_gen_free(gen);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("binomial");
    TCase *tests = test_case(suite, "binomial");

    tcase_add_test(tests, the_acceptance_test_is_the_exact_log_mass);
    tcase_add_test(tests, the_estimate_is_within_its_doubt);
    tcase_add_test(tests, the_mass_lies_under_the_hat_and_over_the_box);
    tcase_add_test(tests, inversion_is_exact_far_into_the_tail);
    tcase_add_test(tests, extreme_words_stay_in_the_support);
    return suite;
}
