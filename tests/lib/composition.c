/* Laws compose, and a law with a descriptor is a whole distribution: here, Student's t. */
#include <stdlib.h>

#include "lib/chi_square.h"
#include "lib/fixtures.h"
#include "lib/laws.h"
#include "lib/student_t_law.h"
#include "methods/law_kernel.h"

enum {
    DF
};

SIMD_INLINE vf64 value_of(const struct inputs *in)
{
    return student_t_value(real_input(in, DF), in->bits, in->side);
}

DEFINE_REAL_KERNEL(kernel, value_of)

static const struct method ratio = {
    .name = "ratio",
    .flags = METHOD_REJECTS | METHOD_TAKES_B,
    .kernel = kernel,
};

static const rngd_distribution student_t = {
    .name = "student-t",
    .dtypes = FLOAT_DTYPES,
    .params[DF] = {.name = "df", .domain = POSITIVE_REALS, .flags = RNGD_PARAM_PER_VALUE},
    .methods = METHODS(&ratio),
};

static double *draw_t(const rngd_gen *gen, const double *df, size_t elements, size_t count)
{
    rngd_sampler *sampler = sampler_of(&student_t);

    ck_assert_ok(rngd_sampler_set_real(sampler, "df", df, elements, NULL));
    ck_assert_ok(rngd_sampler_finish(sampler, NULL));
    double *t = draw_doubles(gen, sampler, count);
    rngd_sampler_free(sampler);
    return t;
}

/* Abramowitz and Stegun, 26.7.1 with 26.5.27. */
static double student_t_cdf(double t, double df)
{
    double beyond = beta_cdf(df / (df + t * t), df / 2, 0.5) / 2;
    return t < 0 ? beyond : 1 - beyond;
}

/* Each takes another way through the gamma law. */
static const double freedoms[] = {0.5, 1, 2, 3, 30};

START_TEST(values_follow_students_law)
{
    enum {
        CELLS = 500
    };
    size_t count = 20000 + test_trials(300000), counts[CELLS] = {0};
    rngd_gen *gen = random_gen();
    double *t = draw_t(gen, &freedoms[_i], 1, count);

    for (size_t i = 0; i < count; i++) {
        double u = student_t_cdf(t[i], freedoms[_i]);
        require(u >= 0 && u <= 1, "a value of %g", t[i]);
        counts[(size_t)fmin(u * CELLS, CELLS - 1)]++;
    }
    assert_even(counts, CELLS, count, "Student's t");
    free(t);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(it_takes_arrays_with_no_more_said)
{
    enum {
        COUNT = 1001
    };
    rngd_gen *gen = random_gen();
    double *mixed = draw_t(gen, freedoms, COUNT_OF(freedoms), COUNT);

    for (size_t j = 0; j < COUNT_OF(freedoms); j++) {
        double *alone = draw_t(gen, &freedoms[j], 1, COUNT);
        for (size_t i = j; i < COUNT; i += COUNT_OF(freedoms))
            require(mixed[i] == alone[i], "value %zu", i);
        free(alone);
    }
    free(mixed);
    rngd_gen_free(gen);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("composition");
    TCase *tests = test_case(suite, "composition");

    tcase_add_loop_test(tests, values_follow_students_law, 0, COUNT_OF(freedoms));
    tcase_add_test(tests, it_takes_arrays_with_no_more_said);
    return suite;
}
