/*
 * Normal and truncated normal values against MPFR. A value x is within t of the quantile of v
 * exactly when F(x - t) <= v <= F(x + t), so no reference has to invert anything.
 */
#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

#include "lib/fixtures.h"

#define NEAREST MPFR_RNDN
#define REAL(name) MPFR_DECL_INIT(name, 256)

static double open_uniform(uint64_t b, rngd_dtype dtype)
{
    return dtype == RNGD_FLOAT64 ? ((double)(b >> 12) + 0.5) * 0x1p-52
                                 : ((double)(b >> 32) + 0.5) * 0x1p-32;
}

static void area_above(mpfr_t area, const mpfr_t z)
{
    REAL(root);
    mpfr_sqrt_ui(root, 2, NEAREST);
    mpfr_div(root, z, root, NEAREST);
    mpfr_erfc(area, root, NEAREST);
    mpfr_div_2ui(area, area, 1, NEAREST);
}

START_TEST(normal_is_the_quantile)
{
    rngd_dtype dtype = (rngd_dtype)_i;
    size_t count = test_trials(12000) + 4;
    uint64_t *words = searching_words(count);
    rngd_gen *gen = scripted_gen(words, count);
    rngd_sampler *sampler = make_sampler("normal dtype=%s", rngd_dtype_name(dtype));
    double *z = draw_doubles(gen, sampler, count), tolerance = dtype == RNGD_FLOAT64 ? 2e-15 : 1e-6;
    MPFR_DECL_INIT(area, 128);

    for (size_t i = 0; i < count; i++) {
        /* The error in area over the density is the error in z. */
        mpfr_set_d(area, -z[i], NEAREST);
        area_above(area, area);
        mpfr_sub_d(area, area, open_uniform(words[i], dtype), NEAREST);
        double error = mpfr_get_d(area, NEAREST) * sqrt(2 * M_PI) * exp(z[i] * z[i] / 2);
        require(fabs(error) <= tolerance * fabs(z[i]), "z = %a is off by %g", z[i], error);
    }
    free(z);
    free(words);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(normal_is_scaled_with_one_rounding)
{
    enum {
        COUNT = 1000
    };
    rngd_gen *gen = make_gen(""), *twin = make_gen("");
    double z[COUNT], x[COUNT];
    float z32[COUNT], x32[COUNT];

    ck_assert_ok(rngd_normal_f64(gen, z, COUNT, 0, 1));
    ck_assert_ok(rngd_normal_f32(gen, z32, COUNT, 0, 1));
    ck_assert_ok(rngd_normal_f64(twin, x, COUNT, 0.1, 0.3));
    ck_assert_ok(rngd_normal_f32(twin, x32, COUNT, 0.1, 0.3));
    for (size_t i = 0; i < COUNT; i++)
        require(x[i] == fma(0.3, z[i], 0.1) && x32[i] == fmaf(0.3F, z32[i], 0.1F), "at %zu", i);
    rngd_gen_free(twin);
    rngd_gen_free(gen);
}
END_TEST

struct params {
    double mean, std, min, max;
};

static void in_stds(mpfr_t result, double x, double y, double std)
{
    mpfr_set_d(result, x, NEAREST);
    mpfr_sub_d(result, result, y, NEAREST);
    mpfr_div_d(result, result, std, NEAREST);
}

/* Mills' ratio by Laplace's continued fraction, which has converged for z above 12. */
static void mills_ratio(mpfr_t ratio, const mpfr_t z)
{
    mpfr_set_zero(ratio, 1);
    for (unsigned long k = 90; k > 0; k--) {
        mpfr_add(ratio, ratio, z, NEAREST);
        mpfr_ui_div(ratio, k > 1 ? k - 1 : 1, ratio, NEAREST);
    }
}

/* The area above a + t, in units that depend only on a. Far out, erfc would underflow even MPFR. */
static void scaled_area(mpfr_t area, const mpfr_t a, const mpfr_t t, const mpfr_t z)
{
    REAL(factor);

    if (mpfr_cmp_ui(a, 12) > 0) {
        mpfr_add(factor, a, z, NEAREST);
        mpfr_mul(factor, factor, t, NEAREST);
        mpfr_div_si(factor, factor, -2, NEAREST);
        mpfr_exp(factor, factor, NEAREST);
        mills_ratio(area, z);
        mpfr_mul(area, area, factor, NEAREST);
    } else if (mpfr_cmp_ui(z, 40) > 0) {
        mpfr_set_zero(area, 1);
    } else if (mpfr_cmp_si(z, -40) < 0) {
        mpfr_set_ui(area, 1, NEAREST);
    } else {
        area_above(area, z);
    }
}

/* A distribution whose min is the bound nearer the mean, standardised. */
struct reference {
    struct params params;
    mpfr_t a, width, area_at_min, area_at_max;
    bool flat; /* so narrow that the areas cannot be told apart, and need not be */
};

static void area_at(mpfr_t area, const struct reference *reference, double x, double nudge)
{
    const struct params *params = &reference->params;
    REAL(t);
    REAL(z);
    REAL(step);

    in_stds(step, nudge, 0, params->std);
    in_stds(t, x, params->min, params->std);
    in_stds(z, x, params->mean, params->std);
    mpfr_add(t, t, step, NEAREST);
    mpfr_add(z, z, step, NEAREST);
    if (reference->flat)
        mpfr_neg(area, t, NEAREST);
    else if (mpfr_sgn(t) < 0)
        mpfr_set(area, reference->area_at_min, NEAREST);
    else
        scaled_area(area, reference->a, t, z);
}

/* The sign of F(x + nudge) - v. */
static int compare_cdf(const struct reference *reference, double x, double nudge, double v)
{
    REAL(area);
    REAL(mass);

    area_at(area, reference, x, nudge);
    mpfr_sub(area, reference->area_at_min, area, NEAREST);
    mpfr_sub(mass, reference->area_at_min, reference->area_at_max, NEAREST);
    mpfr_div(area, area, mass, NEAREST);
    return mpfr_cmp_d(area, v);
}

/* Returns a lower bound on the distribution's standard deviation: std min(b - a, 1, 1 / a) / 4. */
static double reference_init(struct reference *reference, struct params params)
{
    REAL(reach);

    reference->params = params;
    mpfr_inits2(256, reference->a, reference->width, reference->area_at_min, reference->area_at_max,
                (mpfr_ptr)NULL);
    in_stds(reference->a, params.min, params.mean, params.std);
    in_stds(reference->width, params.max, params.min, params.std);
    mpfr_set_ui(reach, 1, NEAREST);
    if (mpfr_cmp_ui(reference->a, 1) > 0)
        mpfr_ui_div(reach, 1, reference->a, NEAREST);
    reference->flat = mpfr_regular_p(reference->width) &&
                      mpfr_get_exp(reference->width) < mpfr_get_exp(reach) - 100;
    area_at(reference->area_at_min, reference, params.min, 0);
    area_at(reference->area_at_max, reference, params.max, 0);

    mpfr_min(reach, reach, reference->width, NEAREST);
    mpfr_mul_d(reach, reach, params.std, NEAREST);
    return mpfr_get_d(reach, MPFR_RNDZ) / 4;
}

static void check_values(struct params params, rngd_dtype dtype, const double *x,
                         const uint64_t *words, size_t count)
{
    bool wide = dtype == RNGD_FLOAT64;
    bool mirrored = params.mean / 2 - params.min / 2 > params.max / 2 - params.mean / 2 ||
                    params.max <= params.mean;
    struct reference reference;
    double deviation = reference_init(
        &reference,
        mirrored ? (struct params){-params.mean, params.std, -params.max, -params.min} : params);

    for (size_t i = 0; i < count; i++) {
        /* An infinity is right if the quantile lies beyond the largest number. */
        double largest = wide ? DBL_MAX : FLT_MAX, value = mirrored ? -x[i] : x[i];
        double finite = fmax(-largest, fmin(largest, value)), size = fabs(finite);
        double ulp = wide ? fmax(DBL_TRUE_MIN, size - nextafter(size, 0))
                          : fmaxf(FLT_TRUE_MIN, (float)size - nextafterf((float)size, 0));
        double tolerance = 4 * ulp + (wide ? 1e-10 : 1e-5) * deviation;
        double v = mirrored ? 1 - open_uniform(words[i], dtype) : open_uniform(words[i], dtype);

        require(x[i] >= params.min && x[i] <= params.max &&
                    (value == -INFINITY || compare_cdf(&reference, finite, -tolerance, v) <= 0) &&
                    (value == INFINITY || compare_cdf(&reference, finite, tolerance, v) >= 0),
                "mean=%a std=%a min=%a max=%a gives %a for v = %a", params.mean, params.std,
                params.min, params.max, x[i], open_uniform(words[i], dtype));
    }
    mpfr_clears(reference.a, reference.width, reference.area_at_min, reference.area_at_max,
                (mpfr_ptr)NULL);
}

/* False if the parameters are refused. */
static bool check_params(struct params params, rngd_dtype dtype, size_t count)
{
    char text[200];
    rngd_sampler *sampler;

    snprintf(text, sizeof text, "truncated-normal dtype=%s mean=%a std=%a min=%a max=%a",
             rngd_dtype_name(dtype), params.mean, params.std, params.min, params.max);
    if (try_sampler(&sampler, text, NULL) != RNGD_OK)
        return false;

    uint64_t *words = searching_words(count);
    rngd_gen *gen = scripted_gen(words, count);
    double *x = draw_doubles(gen, sampler, count);
    check_values(params, dtype, x, words, count);
    free(x);
    free(words);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
    return true;
}

START_TEST(truncated_normal_at_the_hard_places)
{
    static const struct params both_types[] = {
        {0, 1, -2, 2},
        {0, 1, -INFINITY, INFINITY},
        {0, 1, -INFINITY, -38},
        {-1e9, 1, 0, INFINITY},
        {0, 1, 0, 1e-20},
        {3, 1e20, -1, 1},
        {1.1, 0.005, -1, 1},
        {-16, 1, 0, INFINITY},
        {-16.000001, 1, 0, INFINITY},
        {-16, 1, 0, 0x1p-8},
        {-16.000001, 1, 0, 0x1p-8},
        {-1, 1, 0, 0.0624},
        {0, 1, -0.03, 0.0325},
        {0, 1e-30, -1, 1},
        {-3e38, 3e38, 3e38, INFINITY},
    };
    static const struct params doubles_only[] = {
        {-1e308, 1e308, 1e308, 1.7e308},
        {0, 1e308, -1.7e308, 1.7e308},
        {1e308, 1e300, -1.7e308, -1e308},
        {-1e300, 1e-10, 0, 1},
        {-1e308, 0.9, 0, 1e-308},
        {0, 5e-324, -1, 1},
        {1, 5e-324, 2, 3},
        {0, 1e308, 0, 1e-320},
        {-1e300, 1e150, 0, 1},
    };

    for (size_t i = 0; i < COUNT_OF(both_types); i++) {
        ck_assert(check_params(both_types[i], RNGD_FLOAT64, test_trials(60) + 4));
        ck_assert(check_params(both_types[i], RNGD_FLOAT32, test_trials(12) + 4));
    }
    for (size_t i = 0; i < COUNT_OF(doubles_only); i++)
        ck_assert(check_params(doubles_only[i], RNGD_FLOAT64, test_trials(20) + 4));
}
END_TEST

/* Near the regimes' borders, with a bound at 0 so that the allowance of 4 ulp hides nothing. */
static struct params searching_params(void)
{
    double std = exp2(test_random_between(-30, 30));
    double a =
        test_random_below(4) ? test_random_between(-4, 24) : exp2(test_random_between(-9, 40));
    double width = exp2(test_random_between(-8, 7)) / fmax(1, a);
    struct params params = {-a * std, std, 0, test_random_below(8) ? width * std : INFINITY};
    return test_random_below(2) ? params : (struct params){-params.mean, std, -params.max, 0};
}

static double any_size(double least_exponent, double most_exponent)
{
    double ends[] = {least_exponent + 20, most_exponent - 2};
    uint64_t kind = test_random_below(4);
    return exp2(test_random_between(kind == 1 ? ends[1] : least_exponent,
                                    kind == 0 ? ends[0] : most_exponent));
}

static struct params wild_params(rngd_dtype dtype)
{
    double x[4];
    for (size_t i = 0; i < 4; i++) {
        x[i] = dtype == RNGD_FLOAT64 ? any_size(-1074, 1023.99) : any_size(-149, 127.99);
        x[i] *= test_random_below(2) ? 1 : -1;
    }
    return (struct params){x[0], fabs(x[1]), fmin(x[2], x[3]), fmax(x[2], x[3])};
}

START_TEST(truncated_normal_anywhere)
{
    rngd_dtype dtype = (rngd_dtype)_i;
    size_t trials = test_trials(dtype == RNGD_FLOAT64 ? 400 : 100), accepted = 0;

    for (size_t trial = 0; trial < trials; trial++) {
        ck_assert(check_params(searching_params(), dtype, 8));
        accepted += check_params(wild_params(dtype), dtype, 6);
    }
    ck_assert_uint_ge(accepted, trials * 9 / 10);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("quantiles");
    TCase *tests = test_case(suite, "quantiles");

    tcase_add_loop_test(tests, normal_is_the_quantile, RNGD_FLOAT64, RNGD_FLOAT32 + 1);
    tcase_add_test(tests, normal_is_scaled_with_one_rounding);
    tcase_add_test(tests, truncated_normal_at_the_hard_places);
    tcase_add_loop_test(tests, truncated_normal_anywhere, RNGD_FLOAT64, RNGD_FLOAT32 + 1);
    return suite;
}
