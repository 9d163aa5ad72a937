/* Arrays that broadcast give what they would if expanded, which the test does index by index. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/fixtures.h"

enum {
    RANK_MAX = 4,
    AXIS_MAX = 7,
    COUNT_MAX = AXIS_MAX * AXIS_MAX * AXIS_MAX * AXIS_MAX,
};

struct array {
    rngd_shape shape;
    double elements[COUNT_MAX], expanded[COUNT_MAX];
};

static rngd_shape random_shape(void)
{
    rngd_shape shape = {.rank = 1 + test_random_below(RANK_MAX)};

    for (size_t k = 0; k < shape.rank; k++)
        shape.axes[k] = 1 + test_random_below(AXIS_MAX);
    return shape;
}

/* Whole numbers from low to high, in a shape that broadcasts to the result's. */
static void make_array(struct array *array, const rngd_shape *result, double low, double high)
{
    size_t dropped = test_random_below(result->rank + 1);

    array->shape.rank = result->rank - dropped;
    for (size_t k = 0; k < array->shape.rank; k++)
        array->shape.axes[k] = test_random_below(2) ? result->axes[dropped + k] : 1;
    for (size_t i = 0; i < rngd_shape_count(&array->shape); i++)
        array->elements[i] = floor(test_random_between(low, high + 1));
    for (size_t i = 0; i < rngd_shape_count(result); i++) {
        size_t rest = i, offset = 0, stride = 1;
        for (size_t k = array->shape.rank; k-- > 0; stride *= array->shape.axes[k]) {
            offset += rest % result->axes[dropped + k] % array->shape.axes[k] * stride;
            rest /= result->axes[dropped + k];
        }
        array->expanded[i] = array->elements[offset];
    }
}

/* Where the ranges overlap, some combinations are refused. */
static const struct {
    const char *distribution, *method, *state;
    size_t count;
    double ranges[4][2];
} cases[] = {
    {"normal", "inverse", "seed=1", 2, {{-9, 9}, {0, 9}}},
    {"normal", "box-muller", "seed=1", 2, {{-9, 9}, {0, 9}}},
    {"uniform", "affine", "seed=1", 2, {{0, 20}, {18, 40}}},
    {"uniform", "paddle", "engine=mt19937-64&seed=1", 2, {{0, 20}, {18, 40}}},
    {"truncated-normal", "inverse", "seed=1", 2, {{-9, 9}, {0, 9}}},
    {"truncated-normal", "inverse", "seed=1", 4, {{-50, 50}, {0, 3}, {0, 20}, {18, 40}}},
    {"integers", "multiply", "seed=1", 2, {{-20, 0}, {-2, 20}}},
    {"binomial", "paddle", "engine=mt19937-64&seed=1", 2, {{0, 90}, {0, 1}}},
    {"gamma", "marsaglia-tsang", "seed=1", 2, {{0, 9}, {0, 9}}},
    {"poisson", "btrd", "seed=1", 1, {{0, 90}}},
};

static rngd_sampler *sampler_with(size_t row, const struct array *arrays, size_t expanded_count)
{
    static int64_t integers[2][2][COUNT_MAX];
    const char *name = cases[row].distribution;
    rngd_sampler *sampler;

    ck_assert_ok(rngd_sampler_new(&sampler, name, NULL));
    ck_assert_ok(rngd_sampler_set_method(sampler, cases[row].method, NULL));
    for (size_t i = 0; i < cases[row].count; i++) {
        const rngd_param *param =
            rngd_distribution_param_at(rngd_distribution_by_name(name, strlen(name)), i);
        const double *reals = expanded_count ? arrays[i].expanded : arrays[i].elements;
        size_t count = expanded_count ? expanded_count : rngd_shape_count(&arrays[i].shape);

        if (rngd_param_kind_of(param) == RNGD_PARAM_REAL) {
            ck_assert_ok(
                rngd_sampler_set_real(sampler, rngd_param_name(param), reals, count, NULL));
            continue;
        }
        int64_t *whole = integers[expanded_count > 0][i];
        for (size_t j = 0; j < count; j++)
            whole[j] = (int64_t)reals[j];
        ck_assert_ok(rngd_sampler_set_integer(sampler, rngd_param_name(param), whole, count, NULL));
    }
    return sampler;
}

static void assert_same_values(const char *state, const rngd_sampler *shaped,
                               const rngd_sampler *expanded, size_t count)
{
    static uint64_t got[COUNT_MAX];
    rngd_gen *gen = make_gen(state);
    void *expected = draw_values(gen, expanded, count);
    size_t cut = test_random_below(count + 1);
    rngd_draw *draw;

    ck_assert_ok(rngd_draw_new(&draw, gen, shaped, count, NULL));
    ck_assert_ok(rngd_draw_fill(draw, got, cut));
    ck_assert_ok(rngd_draw_fill(draw, got + cut, count - cut));
    ck_assert_mem_eq(got, expected, count * sizeof *got);
    rngd_draw_free(draw);
    rngd_gen_free(gen);
    free(expected);
}

START_TEST(a_sampler_takes_and_refuses_what_it_would_expanded)
{
    static struct array arrays[4];
    size_t accepted = 0;

    for (size_t trial = 0; trial < 30 + test_trials(200); trial++) {
        const rngd_shape *shapes[8] = {0};
        rngd_shape result = random_shape();
        size_t count = rngd_shape_count(&result);

        alternate_back_ends(trial);
        for (size_t i = 0; i < cases[_i].count; i++) {
            make_array(&arrays[i], &result, cases[_i].ranges[i][0], cases[_i].ranges[i][1]);
            shapes[i] = &arrays[i].shape;
        }

        rngd_sampler *shaped = sampler_with((size_t)_i, arrays, 0),
                     *expanded = sampler_with((size_t)_i, arrays, count);
        rngd_status status = rngd_sampler_finish(expanded, NULL);
        ck_assert_int_eq(rngd_sampler_finish_shaped(shaped, shapes, &result, NULL), status);
        if (status == RNGD_OK)
            assert_same_values(cases[_i].state, shaped, expanded, count);
        accepted += status == RNGD_OK;
        rngd_sampler_free(shaped);
        rngd_sampler_free(expanded);
    }
    ck_assert_uint_gt(accepted, 10);
}
END_TEST

/* Pair by pair, this would be 10^12 checks. */
START_TEST(one_bad_pair_is_found_in_a_vast_cross)
{
    enum {
        LENGTH = 1000000
    };
    static double min[LENGTH], max[LENGTH];
    const rngd_shape *const shapes[8] = {&(rngd_shape){2, {LENGTH, 1}}, &(rngd_shape){1, {LENGTH}}};
    rngd_shape result = {0};
    rngd_error *error = NULL;
    rngd_sampler *sampler;

    for (size_t i = 0; i < LENGTH; i++) {
        min[i] = i == 777 ? 2 : 0;
        max[i] = i == 99999 ? 1 : 3;
    }
    ck_assert_ok(rngd_sampler_new(&sampler, "uniform", NULL));
    ck_assert_ok(rngd_sampler_set_real(sampler, "min", min, LENGTH, NULL));
    ck_assert_ok(rngd_sampler_set_real(sampler, "max", max, LENGTH, NULL));
    ck_assert_int_eq(rngd_sampler_finish_shaped(sampler, shapes, &result, &error), RNGD_EINVAL);
    ck_assert_str_eq(
        rngd_error_message(error),
        "at element 777 of min and 99999 of max, min must not be above max; got min 2 and max 1");
    rngd_error_free(error);
    rngd_sampler_free(sampler);
}
END_TEST

START_TEST(a_function_gives_what_it_would_expanded)
{
    static double got[2 * COUNT_MAX], expected[2 * COUNT_MAX];
    static struct array x, y;
    const rngd_function *function;

    for (size_t row = 0; (function = rngd_function_at(row)); row++) {
        for (size_t trial = 0; rngd_function_argument_at(function, 1) && trial < 50; trial++) {
            const rngd_shape *const shapes[] = IN_TURN(&x.shape, &y.shape);
            rngd_shape whole = random_shape(), result;

            make_array(&x, &whole, 2, 9);
            make_array(&y, &whole, 1, 9);
            ck_assert_ok(rngd_function_shape(function, shapes, &result, NULL));

            size_t count = rngd_shape_count(&result);
            if (count != rngd_shape_count(&whole) * rngd_function_results(function))
                continue;
            ck_assert_ok(rngd_function_apply_shaped(
                function, got, (const double *[])IN_TURN(x.elements, y.elements), shapes, NULL));
            rngd_function_apply(function, expected,
                                (const double *[])IN_TURN(x.expanded, y.expanded),
                                rngd_shape_count(&whole));
            ck_assert_mem_eq(got, expected, count * sizeof *got);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("broadcast");
    TCase *tests = test_case(suite, "arrays");

    tcase_add_loop_test(tests, a_sampler_takes_and_refuses_what_it_would_expanded, 0,
                        COUNT_OF(cases));
    tcase_add_test(tests, one_bad_pair_is_found_in_a_vast_cross);
    tcase_add_test(tests, a_function_gives_what_it_would_expanded);
    return suite;
}
