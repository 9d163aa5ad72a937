/* Other libraries' methods: their values, their quirks, and what they refuse. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compat/paddle/paddle.h"
#include "engines/mrg32k3a.h"
#include "lib/fixtures.h"

static void check_known_values(char *line)
{
    const char *state = strsep(&line, "\t"), *text = strsep(&line, "\t");
    size_t lead = strtoul(strsep(&line, "\t"), NULL, 10);
    char *expected = strsep(&line, "\t");
    rngd_gen *gen = make_gen(state);
    rngd_sampler *sampler = make_sampler("%s", text);
    rngd_dtype dtype = rngd_sampler_dtype(sampler, gen);
    size_t count = 32 * (rngd_gen_dimensions(gen) ? rngd_gen_dimensions(gen) : 1);
    void *values = draw_values(gen, sampler, count);

    /* Only what goes through the reference's log, sin or cos may differ. */
    double tolerance = dtype == RNGD_FLOAT64 ? 1e-15 : dtype == RNGD_FLOAT32 ? 3e-7 : 0;
    tolerance = strstr(text, "normal") ? tolerance : 0;
    for (size_t i = lead; expected; i++) {
        double want = strtod(strsep(&expected, ","), NULL), got;
        if (dtype == RNGD_INT64)
            got = (double)((int64_t *)values)[i];
        else
            rngd_widen(&got, (char *)values + i * rngd_dtype_size(dtype), dtype, 1);
        require(fabs(got - want) <= tolerance * (1 + fabs(want)), "%s, %s: value %zu is %.17g",
                state, text, i, got);
    }
    free(values);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}

START_TEST(values_match_the_references)
{
    check_rows_on_every_back_end("compat-values.tsv", check_known_values);
}
END_TEST

/* Frees gen. */
static double value_at(rngd_gen *gen, const char *text, size_t index)
{
    rngd_sampler *sampler = make_sampler("%s", text);
    double *values = draw_doubles(gen, sampler, index + 1), value = values[index];

    free(values);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
    return value;
}

static double value_of_word(const char *state, uint32_t word, const char *text)
{
    uint64_t script = (uint64_t)word << 32;
    rngd_gen *model = make_gen(state);
    double value = value_at(scripted_gen_as(rngd_gen_engine(model), &script, 1), text, 0);

    rngd_gen_free(model);
    return value;
}

START_TEST(quirks_are_kept)
{
    const char *mtgp = "engine=mtgp32", *inverse = "normal method=rocrand dtype=float32";
    const char *at_max = "engine=mt19937-64&seed=1&position=458057";

    ck_assert(value_of_word("", UINT32_MAX - 127, "uniform method=rocrand dtype=float32") == 1);
    ck_assert(value_of_word("", 0, "uniform method=rocrand dtype=float16") == 0x1p-24);
    ck_assert(value_of_word(mtgp, UINT32_MAX - 127, inverse) == 0);
    ck_assert(value_of_word(mtgp, 63, inverse) == 0);
    ck_assert(value_of_word(mtgp, 2147883648, inverse) == 0);
    ck_assert_double_eq_tol(value_of_word(mtgp, 877626, "normal method=rocrand"), -3.527525, 1e-6);
    ck_assert(value_at(make_gen("seed=42"), "normal method=rocrand", 1) == -0.66537439823150635);
    ck_assert_double_eq_tol(value_at(make_gen("seed=42"), "normal method=box-muller", 1),
                            -0.6653743849976412, 4e-16);

    ck_assert(value_at(make_gen(at_max), "uniform method=paddle dtype=float32 min=100 max=101",
                       0) == 101);
    ck_assert(value_at(make_gen(at_max), "uniform method=paddle min=16777216 max=16777217", 0) ==
              16777216);
    ck_assert(value_at(make_gen("engine=mt19937-64&seed=1"),
                       "uniform method=paddle dtype=bfloat16 min=0.1 max=0.2", 61) == 0.099609375);
}
END_TEST

START_TEST(an_mrg_word_gives_back_its_raw_value)
{
    const uint32_t m1 = 4294967087;

    for (uint32_t trial = 0; trial < test_trials(300000); trial++) {
        /* Rounding matters where the word skips a number. */
        double skip = (double)(1 + trial / 3 % 207) / (MRG_SPREAD - 1);
        uint32_t choices[] = {1 + (uint32_t)test_random_below(m1), trial % 2 ? m1 : 1,
                              (uint32_t)skip - 20 + (uint32_t)test_random_below(40)};
        uint32_t z = choices[trial % 3];
        require(mrg_raw_value(f64_splat(mrg_word(z)))[0] == z, "z = %u", z);
    }
}
END_TEST

START_TEST(a_paddle_uniform_is_rounded_once)
{
    /* A double would round this down to a tie, and the float then down again. */
    ck_assert(paddle_unit(0x8000008000000001, true) == 0.5 + 0x1p-24);
    ck_assert(paddle_unit(0x8000008000000000, true) == 0.5);
    ck_assert(paddle_unit(UINT64_MAX, true) == 1 - 0x1p-24);
    ck_assert(paddle_unit(UINT64_MAX, false) == 1 - 0x1p-53);
}
END_TEST

/* Draws one value at a time, through a state string, against a model that keeps spare values. */
START_TEST(the_two_spares_and_other_draws_interleave)
{
    static const char *const states[] = {"seed=5", "engine=mrg32k3a&seed=5&subsequence=2",
                                         "engine=xorwow&seed=5&subsequence=2"};
    rngd_sampler *samplers[] = {make_sampler("normal method=box-muller"),
                                make_sampler("normal method=box-muller dtype=float32"),
                                make_sampler("uniform method=rocrand dtype=float32")};
    rngd_gen *gen = make_gen(states[_i]), *model = make_gen(states[_i]);
    double owed[3] = {NAN, NAN, NAN};

    for (size_t step = 0; step < test_trials(300); step++) {
        size_t kind = test_random_below(3), count = kind == 2 ? 1 : 2;
        rngd_dtype dtype = rngd_sampler_dtype(samplers[kind], gen);
        double raw[2], wide[2] = {owed[kind], NAN}, got;
        char state[RNGD_STATE_MAX];

        if (isnan(owed[kind])) {
            ck_assert_ok(rngd_sample(model, samplers[kind], raw, count, NULL));
            rngd_widen(wide, raw, dtype, count);
        }
        owed[kind] = wide[1];

        ck_assert_ok(rngd_sample(gen, samplers[kind], raw, 1, NULL));
        rngd_widen(&got, raw, dtype, 1);
        rngd_gen_format(gen, state);
        require(got == wide[0] && rngd_gen_position(gen) == rngd_gen_position(model), "%s", state);
        rngd_gen_free(gen);
        gen = make_gen(state);
    }
    for (size_t i = 0; i < COUNT_OF(samplers); i++)
        rngd_sampler_free(samplers[i]);
    rngd_gen_free(model);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(half_pairs_can_be_taken_in_odd_pieces)
{
    enum {
        COUNT = 1000
    };
    rngd_gen *gen = make_gen("engine=mtgp32&seed=1");
    rngd_sampler *sampler = make_sampler("normal method=rocrand dtype=float16");
    uint16_t *whole = draw_values(gen, sampler, COUNT), pieces[COUNT];
    rngd_draw *draw;

    ck_assert_ok(rngd_draw_new(&draw, gen, sampler, COUNT, NULL));
    ck_assert_ok(rngd_draw_fill(draw, pieces, 3));
    ck_assert_ok(rngd_draw_fill(draw, pieces + 3, COUNT - 4));
    ck_assert_ok(rngd_draw_fill(draw, pieces + COUNT - 1, 1));
    ck_assert_mem_eq(whole, pieces, sizeof pieces);
    ck_assert_uint_eq(rngd_gen_position(gen), COUNT / 2);
    free(whole);
    rngd_draw_free(draw);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(paddles_binomial_ends_on_any_words)
{
    static const uint64_t stuck[] = {0, UINT64_MAX};
    rngd_gen *model = make_gen("engine=mt19937-64");
    rngd_gen *gen = scripted_gen_as(rngd_gen_engine(model), &stuck[_i], 1);
    rngd_sampler *sampler = make_sampler("binomial method=paddle n=3000000000 p=1e-40,1e-9,0.5");
    int64_t *k = draw_values(gen, sampler, 3);

    for (size_t i = 0; i < 3; i++)
        ck_assert(k[i] >= 0 && k[i] <= 3000000000);
    free(k);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
    rngd_gen_free(model);
}
END_TEST

START_TEST(refusals_name_their_field)
{
    static const char paddle[] = "engine=mt19937-64";
    static const struct {
        const char *state, *sampler;
        uint64_t skip, count;
        const char *field;
    } cases[] = {
        {"engine=mtgp32", "normal method=box-muller", 0, 2, "method"},
        {"engine=pcg64", "uniform method=rocrand", 0, 2, "method"},
        {"engine=scrambled-sobol32&dimensions=1", "normal method=rocrand", 0, 2, "method"},
        {"engine=mt19937", "uniform method=paddle", 0, 2, "method"},
        {"", "normal method=rocrand dtype=float16", 0, 3, "count"},
        {"", "normal method=rocrand dtype=float16", 1, 2, "skip"},
        {"position=18446744073709551612", "normal method=box-muller", 0, 1, "count"},
        {"", "uniform method=rocrand min=-1e308 max=1e308", 0, 2, "max"},
        {"", "uniform method=rocrand dtype=float16 min=1 max=1.0001", 0, 2, "max"},
        {"", "binomial n=5 p=0.5 param_dtype=float32", 0, 2, "param_dtype"},
        {paddle, "uniform method=paddle dtype=float32 min=-3e38 max=3e38", 0, 2, "max"},
        {paddle, "uniform method=paddle min=-1e39", 0, 2, "min"},
        {paddle, "uniform method=paddle diag_num=3 diag_step=-2", 0, 4, "diag_step"},
        {paddle, "uniform method=paddle diag_num=3 diag_step=1", 0, 4, "diag_num"},
        {paddle, "truncated-normal method=paddle min=0", 0, 2, "min"},
        {paddle, "truncated-normal method=paddle mean=1e39", 0, 2, "mean"},
        {paddle, "truncated-normal method=paddle dtype=float32 std=2e38", 0, 2, "std"},
        {paddle, "binomial method=paddle n=5 p=nan", 0, 2, "p"},
        {paddle, "binomial method=paddle n=5,8589934590 p=0.5 param_dtype=float64", 0, 2, "n"},
        {paddle, "binomial method=paddle n=5 p=0.5", 1, 2, "skip"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rngd_gen *gen = make_gen(cases[i].state), *start, *next;
        rngd_sampler *sampler;
        rngd_error *error = NULL;

        if (try_sampler(&sampler, cases[i].sampler, &error) == RNGD_OK)
            rngd_plan(gen, sampler, cases[i].skip, cases[i].count, &start, &next, &error);
        ck_assert_msg(error, "%s was not refused", cases[i].sampler);
        ck_assert_str_eq(rngd_error_param(error), cases[i].field);
        rngd_error_free(error);
        rngd_sampler_free(sampler);
        rngd_gen_free(gen);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("compat");
    TCase *tests = test_case(suite, "compat");

    tcase_add_test(tests, values_match_the_references);
    tcase_add_test(tests, quirks_are_kept);
    tcase_add_test(tests, an_mrg_word_gives_back_its_raw_value);
    tcase_add_test(tests, a_paddle_uniform_is_rounded_once);
    tcase_add_loop_test(tests, the_two_spares_and_other_draws_interleave, 0, 3);
    tcase_add_test(tests, half_pairs_can_be_taken_in_odd_pieces);
    tcase_add_loop_test(tests, paddles_binomial_ends_on_any_words, 0, 2);
    tcase_add_test(tests, refusals_name_their_field);
    return suite;
}
