/* Student's t, against its CDF and at the ends of its parameters. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "lib/chi_square.h"
#include "lib/fixtures.h"
#include "lib/references.h"

/* Abramowitz and Stegun, 26.7.1 with 26.5.27. From 10^9 up, no test here tells it from a normal. */
static double student_t_cdf(double t, double df)
{
    double beyond =
        df >= 1e9 ? erfc(fabs(t) / sqrt(2)) / 2 : beta_cdf(df / (df + t * t), df / 2, 0.5) / 2;
    return t < 0 ? beyond : 1 - beyond;
}

static const double freedoms[] = {0.1, 1, 2, 3.5, 30, 1e17, DBL_MAX, INFINITY};

START_TEST(values_follow_students_distribution)
{
    enum {
        CELLS = 500
    };
    size_t count = 20000 + test_trials(200000), counts[CELLS] = {0};
    rngd_sampler *sampler = make_sampler("student-t df=%a loc=1 scale=4", freedoms[_i]);
    rngd_gen *gen = random_gen();
    double *x = draw_doubles(gen, sampler, count);

    for (size_t i = 0; i < count; i++) {
        double u = student_t_cdf((x[i] - 1) / 4, freedoms[_i]);
        require(u >= 0 && u <= 1, "a value of %g", x[i]);
        counts[(size_t)fmin(u * CELLS, CELLS - 1)]++;
    }
    assert_even(counts, CELLS, count, "Student's t");
    free(x);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

/* Far out, P(|t| > x) is (df / x^2)^(df / 2) / (df / 2 B(df / 2, 1/2)). */
START_TEST(a_tiny_df_overflows_only_as_often_as_it_must)
{
    static const double cases[][2] = {{0.002, 1}, {0.001, 1e-300}, {1e-30, 1}, {5e-324, 5e-324}};
    const double df = cases[_i][0], scale = cases[_i][1], count = 100000;
    const double chance = exp(df / 2 * log(df) - df * (log(DBL_MAX) - log(scale)) +
                              lgamma(df / 2 + 0.5) - lgamma(df / 2 + 1) - lgamma(0.5));
    rngd_sampler *sampler = make_sampler("student-t df=%a scale=%a", df, scale);
    rngd_gen *gen = random_gen();
    double *x = draw_doubles(gen, sampler, (size_t)count), infinite = 0, negative = 0;

    for (size_t i = 0; i < (size_t)count; i++) {
        require(!isnan(x[i]), "df %g gives NaN", df);
        infinite += isinf(x[i]) != 0;
        negative += signbit(x[i]) != 0;
    }
    ck_assert_double_le(fabs(infinite - count * chance),
                        5.5 * sqrt(count * chance * fabs(1 - chance)) + 1e-6);
    ck_assert_double_le(fabs(negative - count / 2), 5.5 * sqrt(count / 4));
    free(x);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("Student's t");
    TCase *tests = test_case(suite, "Student's t");

    tcase_add_loop_test(tests, values_follow_students_distribution, 0, COUNT_OF(freedoms));
    tcase_add_loop_test(tests, a_tiny_df_overflows_only_as_often_as_it_must, 0, 4);
    return suite;
}
