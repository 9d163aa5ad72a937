/* Names as people type them: folding, suggestions and other libraries' words. */
#include <string.h>

#include "lib/fixtures.h"

#define TYPED(text) text, strlen(text)

START_TEST(case_and_dashes_do_not_count)
{
    ck_assert(rngd_name_matches(TYPED("Truncated_NORMAL"), "truncated-normal"));
    ck_assert(rngd_name_matches(TYPED("diag-num"), "diag_num"));
    ck_assert(rngd_name_matches("mean=3", 4, "mean"));
    ck_assert(!rngd_name_matches(TYPED("mea"), "mean"));
    ck_assert(!rngd_name_matches(TYPED("means"), "mean"));
    ck_assert(!rngd_name_matches("mean\0", 5, "mean"));
    ck_assert(!rngd_name_matches(NULL, 0, "mean"));

    ck_assert_str_eq(rngd_distribution_name(rngd_distribution_by_name(TYPED("Truncated_Normal"))),
                     "truncated-normal");
    ck_assert_ptr_null(rngd_distribution_by_name(TYPED("gaussian")));
}
END_TEST

START_TEST(a_slip_or_an_abbreviation_gets_a_suggestion)
{
    static const char *const names[] = {"philox4x32-10", "pcg64", "mt19937", "mt19937-64", "std"};
    static const char *const cases[][2] = {
        {"philox", "philox4x32-10"},
        {"PGC64", "pcg64"},
        {"mt19937_46", "mt19937"},
        {"mt19937_6", "mt19937-64"},
        {"sd", "std"},
        {"xoshiro", NULL},
        {"", NULL},
        {"a name that is longer than any that is compared in full", NULL},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_pstr_eq(rngd_name_nearest(TYPED(cases[i][0]), names, COUNT_OF(names)),
                          cases[i][1]);
    ck_assert_ptr_null(rngd_name_nearest(TYPED("std"), NULL, 0));
}
END_TEST

START_TEST(other_libraries_words_are_known)
{
    const rngd_distribution *normal = rngd_distribution_by_alias(TYPED("RandN"));

    ck_assert_str_eq(rngd_distribution_name(normal), "normal");
    ck_assert_str_eq(rngd_param_name(rngd_param_by_alias(normal, TYPED("SD"))), "std");
    ck_assert_str_eq(rngd_field_by_alias(TYPED("random-state")), "seed");
    ck_assert_ptr_null(rngd_distribution_by_alias(TYPED("normal")));
    ck_assert_ptr_null(rngd_param_by_alias(normal, TYPED("rate")));
    ck_assert_ptr_null(rngd_field_by_alias(TYPED("count")));
}
END_TEST

START_TEST(an_alias_has_one_meaning)
{
    const rngd_distribution *distribution;
    const rngd_param *param;
    const char *alias;

    for (size_t i = 0; (distribution = rngd_distribution_at(i)); i++) {
        for (size_t j = 0; (alias = rngd_distribution_alias_at(distribution, j)); j++) {
            ck_assert_ptr_eq(rngd_distribution_by_alias(TYPED(alias)), distribution);
            ck_assert_ptr_null(rngd_distribution_by_name(TYPED(alias)));
        }
        for (size_t j = 0; (param = rngd_distribution_param_at(distribution, j)); j++)
            for (size_t k = 0; (alias = rngd_param_alias_at(param, k)); k++)
                ck_assert_ptr_eq(rngd_param_by_alias(distribution, TYPED(alias)), param);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("names");
    TCase *tests = test_case(suite, "names");

    tcase_add_test(tests, case_and_dashes_do_not_count);
    tcase_add_test(tests, a_slip_or_an_abbreviation_gets_a_suggestion);
    tcase_add_test(tests, other_libraries_words_are_known);
    tcase_add_test(tests, an_alias_has_one_meaning);
    return suite;
}
