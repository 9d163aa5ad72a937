/* The samplers' own logarithm, exponential, sine and cosine against MPFR. */
#include <math.h>
#include <mpfr.h>

#include "lib/fixtures.h"
#include "math/exp.h"
#include "math/log.h"
#include "math/sincos.h"

typedef int reference(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

static void assert_within_2_ulp(double got, reference *function, double x)
{
    MPFR_DECL_INIT(exact, 100);

    mpfr_set_d(exact, x, MPFR_RNDN);
    function(exact, exact, MPFR_RNDN);
    double size = fabs(mpfr_get_d(exact, MPFR_RNDN)), ulp = nextafter(size, INFINITY) - size;
    mpfr_sub_d(exact, exact, got, MPFR_RNDN);
    require(fabs(mpfr_get_d(exact, MPFR_RNDN)) <= 2 * ulp, "%a gives %a", x, got);
}

START_TEST(logarithm)
{
    for (size_t trial = 0; trial < test_trials(20000); trial++) {
        double x = exp2(test_random_between(-1022, 1023) * exp2(-(double)(trial % 50)));
        assert_within_2_ulp(sampler_log(f64_splat(x))[0], mpfr_log, x);
    }
}
END_TEST

START_TEST(logarithm_of_one_plus)
{
    for (size_t trial = 0; trial < test_trials(20000); trial++) {
        double x = test_random_between(-1, 1) * exp2(-(double)(trial % 70));
        assert_within_2_ulp(sampler_log1p(f64_splat(x))[0], mpfr_log1p, x);
    }
}
END_TEST

START_TEST(exponential)
{
    for (size_t trial = 0; trial < test_trials(20000); trial++) {
        double x = test_random_between(-708, 708) * exp2(-(double)(trial % 20));
        assert_within_2_ulp(sampler_exp(f64_splat(x))[0], mpfr_exp, x);
    }
}
END_TEST

START_TEST(exponential_that_underflows_and_overflows)
{
    for (size_t trial = 0; trial < test_trials(20000); trial++) {
        double x = test_random_between(trial % 2 ? -760 : 700, 709.78);
        assert_within_2_ulp(sampler_exp_anywhere(f64_splat(x))[0], mpfr_exp, x);
    }
    ck_assert(sampler_exp_anywhere(f64_splat(709.79))[0] == INFINITY);
    ck_assert(sampler_exp_anywhere(f64_splat(INFINITY))[0] == INFINITY);
    ck_assert(sampler_exp_anywhere(f64_splat(-INFINITY))[0] == 0);
}
END_TEST

START_TEST(sine_and_cosine)
{
    for (size_t trial = 0; trial < test_trials(20000); trial++) {
        double offset = test_random_between(-0.8, 0.8) * exp2(-(double)(trial % 2 * (trial % 57)));
        double x = fabs((double)(trial % 5) * M_PI_2 + offset);
        struct sincos got = sampler_sincos(f64_splat(x));
        assert_within_2_ulp(got.sin[0], mpfr_sin, x);
        assert_within_2_ulp(got.cos[0], mpfr_cos, x);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("math");
    TCase *tests = test_case(suite, "math");

    tcase_add_test(tests, logarithm);
    tcase_add_test(tests, logarithm_of_one_plus);
    tcase_add_test(tests, exponential);
    tcase_add_test(tests, exponential_that_underflows_and_overflows);
    tcase_add_test(tests, sine_and_cosine);
    return suite;
}
