/* Logits, rows of weights, and rows of permutations, against plain sums in long double. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/fixtures.h"

enum {
    LENGTH_MAX = 5000,
    ROWS_MAX = 4
};

/* A *result of rank 0 is worked out. */
static rngd_sampler *sampler_of_lists(const char *distribution, bool are_logits,
                                      const double *lists, rngd_shape shape, rngd_shape *result)
{
    const rngd_shape *shapes[3] = {0};
    rngd_sampler *sampler;

    shapes[(strcmp(distribution, "permutation") == 0) + are_logits] = &shape;
    ck_assert_ok(rngd_sampler_new(&sampler, distribution, NULL));
    ck_assert_ok(rngd_sampler_set_real(sampler, are_logits ? "logits" : "weights", lists,
                                       rngd_shape_count(&shape), NULL));
    ck_assert_ok(rngd_sampler_finish_shaped(sampler, shapes, result, NULL));
    return sampler;
}

/* A quarter are weightless, but never the middle one. Logits may lie thousands apart. */
static void fill_list(double *list, size_t length, bool are_logits)
{
    double spread = pow(10, (double)test_random_below(are_logits ? 5 : 3));

    for (size_t k = 0; k < length; k++) {
        double logit = k != length / 2 && test_random_below(4) == 0
                           ? -INFINITY
                           : test_random_between(-7, 7) * spread;
        list[k] = are_logits ? logit - 1000 : exp(logit);
    }
}

static size_t random_length(void)
{
    static const size_t most[] = {3, 17, 40, 300, LENGTH_MAX};
    return 1 + test_random_below(most[test_random_below(COUNT_OF(most))]);
}

/* Fails unless the fraction u of the total weight falls on `index`. */
static void assert_inverts(const double *list, size_t length, bool are_logits, double u,
                           int64_t index)
{
    long double greatest = -INFINITY, before = 0, own = 0, total = 0;

    for (size_t k = 0; k < length; k++)
        greatest = fmaxl(greatest, list[k]);
    for (int64_t k = 0; k < (int64_t)length; k++) {
        long double weight = are_logits ? exp((double)(list[k] - greatest)) : list[k] / greatest;
        before += k < index ? weight : 0;
        own += k == index ? weight : 0;
        total += weight;
    }
    require(own > 0 && before / total < u + 1e-12 && (before + own) / total > u - 1e-12,
            "index %lld of %zu holds %Lg to %Lg, but u is %g", (long long)index, length,
            before / total, (before + own) / total, u);
}

static double *uniforms(const rngd_gen *gen, size_t count)
{
    rngd_sampler *sampler = make_sampler("uniform");
    double *values = draw_doubles(gen, sampler, count);

    rngd_sampler_free(sampler);
    return values;
}

START_TEST(each_value_inverts_its_own_row)
{
    static double lists[ROWS_MAX * LENGTH_MAX];

    for (size_t trial = 0; trial < test_trials(200); trial++) {
        size_t length = random_length(), rows = 1 + test_random_below(ROWS_MAX);
        size_t repeats = length < 40 ? 1 + test_random_below(150) : 2;
        rngd_shape result = {3, {repeats, rows, 3}};
        size_t count = rngd_shape_count(&result);

        ck_assert_uint_gt(rows, 0);
        alternate_back_ends(trial);
        for (size_t row = 0; row < rows; row++)
            fill_list(lists + row * length, length, _i);

        rngd_gen *gen = random_gen();
        rngd_sampler *sampler =
            sampler_of_lists("categorical", _i, lists, (rngd_shape){3, {rows, 1, length}}, &result);
        rngd_sampler *first =
            sampler_of_lists("categorical", _i, lists, (rngd_shape){1, {length}}, &result);
        int64_t *got = draw_values(gen, sampler, count), *alone = draw_values(gen, first, count);
        double *u = uniforms(gen, count);
        for (size_t i = 0; i < count; i++) {
            assert_inverts(lists + i / 3 % rows * length, length, _i, u[i], got[i]);
            require(i / 3 % rows > 0 || got[i] == alone[i], "value %zu differs from one list's", i);
        }
        free(got);
        free(alone);
        free(u);
        rngd_sampler_free(sampler);
        rngd_sampler_free(first);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(each_pick_inverts_the_weights_that_are_left)
{
    static double lists[ROWS_MAX * LENGTH_MAX], left[LENGTH_MAX];

    for (size_t trial = 0; trial < test_trials(150); trial++) {
        size_t length = random_length(), rows = 1 + test_random_below(ROWS_MAX);
        rngd_shape shape = {2, {rows, length}}, all = {0};

        alternate_back_ends(trial);
        for (size_t row = 0; row < rows; row++)
            fill_list(lists + row * length, length, _i);
        rngd_sampler_free(sampler_of_lists("permutation", _i, lists, shape, &all));

        size_t picks = length > 300 ? 10 : all.axes[all.rank - 1];
        rngd_shape result = {3, {2, rows, picks}};
        rngd_gen *gen = random_gen();
        rngd_sampler *sampler = sampler_of_lists("permutation", _i, lists, shape, &result);
        int64_t *got = draw_values(gen, sampler, 2 * rows * picks);
        double *u = uniforms(gen, 2 * rows * picks);
        for (size_t i = 0; i < 2 * rows * picks; i++) {
            if (i % picks == 0)
                memcpy(left, lists + i / picks % rows * length, length * sizeof *left);
            assert_inverts(left, length, _i, u[i], got[i]);
            left[got[i]] = _i ? -INFINITY : 0;
        }
        free(got);
        free(u);
        rngd_sampler_free(sampler);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(the_extreme_words_never_pick_a_weight_of_0)
{
    static const char *const samplers[] = {
        "categorical logits=-inf,0,-1,-inf", "categorical logits=-inf,1.7e308,1.7e308,-1.7e308",
        "permutation weights=0,1.7e308,1.7e308,0", "permutation weights=0,5e-324,1e308,0",
        "permutation logits=-inf,-1.7e308,1.7e308,-inf"};
    static const uint64_t words[] = {0, UINT64_MAX, 0};
    rngd_sampler *sampler = make_sampler("%s", samplers[_i]);

    for (size_t first = 0; first < 2; first++) {
        rngd_gen *gen = scripted_gen(words + first, 2);
        int64_t *got = draw_values(gen, sampler, 2);
        ck_assert((got[0] == 1 && got[1] == 2) || (got[0] == 2 && got[1] == 1));
        free(got);
        rngd_gen_free(gen);
    }
    rngd_sampler_free(sampler);
}
END_TEST

START_TEST(rows_of_a_permutation_are_shuffles_made_in_turn)
{
    static int64_t expected[40 * 700];

    for (size_t trial = 0; trial < test_trials(200); trial++) {
        size_t rows = 2 + test_random_below(39),
               length = 1 + test_random_below(trial % 3 ? 9 : 700);
        int64_t n = (int64_t)(length + test_random_below(trial % 5 < 3 ? 3 : 1000000));
        rngd_shape result = {2, {rows, length}};
        rngd_gen *gen = random_gen(), *later, *next;
        rngd_sampler *sampler;

        alternate_back_ends(trial);
        ck_assert_ok(rngd_sampler_new(&sampler, "permutation", NULL));
        ck_assert_ok(rngd_sampler_set_integer(sampler, "n", &n, 1, NULL));
        ck_assert_ok(
            rngd_sampler_finish_shaped(sampler, (const rngd_shape *[3]){0}, &result, NULL));
        ck_assert_ok(rngd_plan(gen, sampler, length, length, &later, &next, NULL));

        int64_t *got = draw_values(gen, sampler, rows * length),
                *second = draw_values(later, sampler, length);
        for (size_t row = 0; row < rows; row++)
            ck_assert_ok(rngd_permutation(gen, expected + row * length, length, n));
        ck_assert_mem_eq(got, expected, rows * length * sizeof *got);
        ck_assert_mem_eq(second, expected + length, length * sizeof *got);
        free(got);
        free(second);
        rngd_gen_free(gen);
        rngd_gen_free(later);
        rngd_gen_free(next);
        rngd_sampler_free(sampler);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("weighted");
    TCase *tests = test_case(suite, "weights and logits");

    tcase_add_loop_test(tests, each_value_inverts_its_own_row, 0, 2);
    tcase_add_loop_test(tests, each_pick_inverts_the_weights_that_are_left, 0, 2);
    tcase_add_loop_test(tests, the_extreme_words_never_pick_a_weight_of_0, 0, 5);
    tcase_add_test(tests, rows_of_a_permutation_are_shuffles_made_in_turn);
    return suite;
}
