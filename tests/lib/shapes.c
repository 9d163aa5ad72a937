/* Which shapes go together, and the shape of the result. */
#include <string.h>

#include "lib/fixtures.h"

// clang-format off
#define NUMBER {0, {0}}
// clang-format on

/* The result's axes if the status is RNGD_OK, and otherwise the message. Frees the error. */
static void assert_outcome(rngd_status status, const rngd_shape *result, rngd_error *error,
                           const char *expected)
{
    char text[RNGD_SHAPE_TEXT_MAX];

    ck_assert_str_eq(
        status == RNGD_OK ? rngd_shape_format(result, text) : rngd_error_message(error), expected);
    rngd_error_free(error);
}

START_TEST(a_count_saturates_unless_an_axis_is_empty)
{
    ck_assert_uint_eq(rngd_shape_count(&(rngd_shape)NUMBER), 1);
    ck_assert_uint_eq(rngd_shape_count(&(rngd_shape){3, {2, 3, 7}}), 42);
    ck_assert_uint_eq(rngd_shape_count(&(rngd_shape){3, {1ULL << 40, 1ULL << 40, 1}}), UINT64_MAX);
    ck_assert_uint_eq(rngd_shape_count(&(rngd_shape){3, {1ULL << 40, 1ULL << 40, 0}}), 0);
}
END_TEST

START_TEST(the_longest_shape_fits_its_text)
{
    rngd_shape shape = {.rank = RNGD_AXES_MAX};
    char text[RNGD_SHAPE_TEXT_MAX];

    memset(shape.axes, 0xFF, sizeof shape.axes);
    ck_assert_uint_eq(strlen(rngd_shape_format(&shape, text)) + 1, sizeof text);
    ck_assert_mem_eq(text, "18446744073709551615,1", 22);
    ck_assert_str_eq(rngd_shape_format(&(rngd_shape){3, {0, 9, 10}}, text), "0,9,10");
    ck_assert_str_eq(rngd_shape_format(&(rngd_shape)NUMBER, text), "");
}
END_TEST

static const struct {
    const char *distribution;
    rngd_shape params[2], result;
    rngd_status status;
    const char *outcome;
} draws[] = {
    {"normal", {NUMBER, NUMBER}, NUMBER, RNGD_OK, "1"},
    {"normal", {NUMBER, NUMBER}, {2, {4, 0}}, RNGD_OK, "4,0"},
    {"normal", {{1, {3}}, {2, {2, 3}}}, NUMBER, RNGD_OK, "2,3"},
    {"normal", {{1, {3}}, NUMBER}, {3, {5, 2, 3}}, RNGD_OK, "5,2,3"},
    {"normal",
     {{1, {3}}, {1, {2}}},
     NUMBER,
     RNGD_ESHAPE,
     "std has shape [2], but mean has shape [3]; counted from the last, each of its axes must be 1 "
     "or match"},
    {"normal",
     {{2, {3, 2}}, NUMBER},
     {2, {2, 3}},
     RNGD_ESHAPE,
     "mean has shape [3,2], but the result has shape [2,3]; counted from the last, each of its "
     "axes must be 1 or match"},
    {"normal",
     {NUMBER, NUMBER},
     {RNGD_AXES_MAX + 1, {0}},
     RNGD_EINVAL,
     "shape must have at most 32 axes; got 33"},
    {"normal", {{1, {2}}, {3, {1, 3, 1}}}, NUMBER, RNGD_OK, "1,3,2"},
    {"normal", {{3, {1, 1, 1}}, NUMBER}, {1, {5}}, RNGD_OK, "5"},
    {"normal", {{2, {0, 1}}, {1, {3}}}, NUMBER, RNGD_OK, "0,3"},
    {"categorical", {{1, {4}}}, NUMBER, RNGD_OK, "1"},
    {"categorical", {{2, {3, 2}}}, NUMBER, RNGD_OK, "3"},
    {"categorical",
     {{2, {3, 2}}},
     {1, {2}},
     RNGD_ESHAPE,
     "weights has shape [3,2], but the result has shape [2]; counted from the last, each of its "
     "leading axes must be 1 or match"},
    {"permutation", {NUMBER}, NUMBER, RNGD_OK, "7"},
    {"permutation", {NUMBER}, {2, {2, 2}}, RNGD_OK, "2,2"},
};

START_TEST(a_sampler_fits_its_arrays_to_the_result)
{
    static const double reals[] = {1, 2, 3, 4, 5, 6};
    static const int64_t seven = 7;
    const char *name = draws[_i].distribution;
    const rngd_distribution *distribution = rngd_distribution_by_name(name, strlen(name));
    const rngd_shape *const shapes[] = {&draws[_i].params[0], &draws[_i].params[1], NULL};
    rngd_shape result = draws[_i].result;
    rngd_error *error = NULL;
    rngd_sampler *sampler;
    const rngd_param *param;

    ck_assert_ok(rngd_sampler_new(&sampler, name, NULL));
    for (size_t i = 0; i < 2 && (param = rngd_distribution_param_at(distribution, i)); i++) {
        size_t count = rngd_shape_count(shapes[i]);
        if (i > 0 && rngd_param_flags(param) & RNGD_PARAM_ONE_OF)
            continue;
        ck_assert_ok(
            rngd_param_kind_of(param) == RNGD_PARAM_REAL
                ? rngd_sampler_set_real(sampler, rngd_param_name(param), reals, count, NULL)
                : rngd_sampler_set_integer(sampler, rngd_param_name(param), &seven, count, NULL));
    }
    rngd_status status = rngd_sampler_finish_shaped(sampler, shapes, &result, &error);
    ck_assert_int_eq(status, draws[_i].status);
    assert_outcome(status, &result, error, draws[_i].outcome);
    if (status != RNGD_OK)
        ck_assert_mem_eq(&result, &draws[_i].result, sizeof result);
    rngd_sampler_free(sampler);
}
END_TEST

START_TEST(a_shape_must_hold_what_was_set)
{
    const rngd_shape *const none[] = {NULL, NULL};
    rngd_shape result = NUMBER;
    rngd_error *error = NULL;
    rngd_sampler *sampler;

    ck_assert_ok(rngd_sampler_new(&sampler, "normal", NULL));
    ck_assert_ok(rngd_sampler_set_real(sampler, "std", (const double[]){1, 2}, 2, NULL));
    rngd_status status = rngd_sampler_finish_shaped(sampler, none, &result, &error);
    assert_outcome(status, &result, error, "std was set to 2 elements, but its shape holds 1");
    rngd_sampler_free(sampler);
}
END_TEST

static const struct {
    const char *function;
    rngd_shape arguments[2];
    rngd_status status;
    const char *outcome;
} calls[] = {
    {"erf", {NUMBER}, RNGD_OK, "1"},
    {"erf", {{2, {2, 3}}}, RNGD_OK, "2,3"},
    {"zeta", {NUMBER, {1, {4}}}, RNGD_OK, "4"},
    {"csinc", {NUMBER, NUMBER}, RNGD_OK, "1,2"},
    {"csinc", {{1, {3}}, {1, {3}}}, RNGD_OK, "3,2"},
    {"csinc", {{RNGD_AXES_MAX, {0}}, NUMBER}, RNGD_EINVAL, "re must have at most 31 axes; got 32"},
    {"zeta",
     {{2, {2, 3}}, {1, {2}}},
     RNGD_ESHAPE,
     "q has shape [2], but x has shape [2,3]; counted from the last, each of its axes must be 1 or "
     "match"},
    {"csinc", {{2, {2, 1}}, {1, {3}}}, RNGD_OK, "2,3,2"},
};

START_TEST(a_function_broadcasts_its_arguments)
{
    const rngd_shape *const shapes[] = {&calls[_i].arguments[0], &calls[_i].arguments[1]};
    rngd_error *error = NULL;
    rngd_shape result;
    size_t row = 0;

    while (strcmp(rngd_function_name(rngd_function_at(row)), calls[_i].function) != 0)
        row++;
    rngd_status status = rngd_function_shape(rngd_function_at(row), shapes, &result, &error);
    ck_assert_int_eq(status, calls[_i].status);
    assert_outcome(status, &result, error, calls[_i].outcome);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("shapes");
    TCase *tests = test_case(suite, "shapes");

    tcase_add_test(tests, a_count_saturates_unless_an_axis_is_empty);
    tcase_add_test(tests, the_longest_shape_fits_its_text);
    tcase_add_loop_test(tests, a_sampler_fits_its_arrays_to_the_result, 0, COUNT_OF(draws));
    tcase_add_test(tests, a_shape_must_hold_what_was_set);
    tcase_add_loop_test(tests, a_function_broadcasts_its_arguments, 0, COUNT_OF(calls));
    return suite;
}
