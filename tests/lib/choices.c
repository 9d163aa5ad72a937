/* Integers, coin flips, weighted choices and shuffles, against their definitions. */
#include <math.h>
#include <stdint.h>

/* After stdint.h, or it leaves out the calls on uintmax_t. */
#include <mpfr.h>
#include <stdlib.h>
#include <string.h>

#include "distributions/shared/side.h"
#include "lib/chi_square.h"
#include "lib/fixtures.h"

/* The first number of side block 0. */
static uint64_t side_bits(uint64_t seed, uint64_t b, uint64_t position)
{
    return side_block(side_of(seed, u64_splat(b), u64_splat(position)), 0).first[0];
}

/* floor((span + 1) x) for value i of a scripted generator. */
static uint64_t scaled(uint64_t span, uint64_t b, uint64_t i)
{
    MPFR_DECL_INIT(x, 256);
    MPFR_DECL_INIT(term, 256);

    mpfr_set_uj_2exp(x, b, -64, MPFR_RNDN);
    mpfr_set_uj_2exp(term, side_bits(0, b, i), -128, MPFR_RNDN);
    mpfr_add(x, x, term, MPFR_RNDN);
    mpfr_set_uj(term, span, MPFR_RNDN);
    mpfr_fma(x, x, term, x, MPFR_RNDN);
    return mpfr_get_uj(x, MPFR_RNDD);
}

/* Frees the sampler. */
static int64_t *draw_once(const rngd_gen *gen, rngd_sampler *sampler, size_t count)
{
    int64_t *values = draw_values(gen, sampler, count);
    rngd_sampler_free(sampler);
    return values;
}

START_TEST(integers_are_their_definition)
{
    enum {
        COUNT = 401
    };
    const uint64_t spans[] = {
        0,         5, 2999999999, UINT32_MAX, INT64_MAX, (UINT64_C(3) << 62) - 1, UINT64_MAX - 1,
        UINT64_MAX};
    uint64_t *words = searching_words(COUNT);
    rngd_gen *gen = scripted_gen(words, COUNT);

    for (size_t trial = 0; trial < COUNT_OF(spans) + test_trials(100); trial++) {
        uint64_t span = trial < COUNT_OF(spans) ? spans[trial] : test_random() >> trial % 64;
        uint64_t least = (uint64_t)INT64_MIN + (span == UINT64_MAX ? 0 : test_random_below(~span));
        int64_t x[COUNT];

        ck_assert_ok(rngd_gen_seek(gen, 0));
        ck_assert_ok(rngd_integers(gen, x, COUNT, (int64_t)least, (int64_t)(least + span)));
        for (size_t i = 0; i < COUNT; i++)
            require((uint64_t)x[i] == least + scaled(span, words[i], i), "span %g, value %zu",
                    (double)span, i);
    }
    free(words);
    rngd_gen_free(gen);
}
END_TEST

/* A modulus would favour the first third, and a multiply of too few bits one residue of 3. */
START_TEST(wide_integers_have_no_bias)
{
    const int64_t min = _i ? INT64_MIN : 0, max = _i ? (INT64_C(1) << 62) - 1 : 2999999999;
    const uint64_t third = ((uint64_t)max - (uint64_t)min) / 3 + 1;
    size_t count = test_trials(300000) + 9000, cells[9] = {0};
    rngd_gen *gen = random_gen();
    int64_t *x = calloc(count, sizeof *x);

    ck_assert_ok(rngd_integers(gen, x, count, min, max));
    for (size_t i = 0; i < count; i++) {
        uint64_t offset = (uint64_t)x[i] - (uint64_t)min;
        require(x[i] >= min && x[i] <= max, "out of range");
        cells[offset / third * 3 + offset % 3]++;
    }
    assert_even(cells, COUNT_OF(cells), count, "integers");
    free(x);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(a_coin_turns_at_exactly_p)
{
    for (size_t trial = 0; trial < test_trials(2000); trial++) {
        double p = ldexp(test_random_between(0.01, 0.99), -(int)(trial % 80));
        uint64_t turn = (uint64_t)ceil(p * 0x1p64), words[] = {0, turn - 1, turn, UINT64_MAX};
        rngd_gen *gen = scripted_gen(words, 4);
        int64_t x[12];

        require(!rngd_bernoulli(gen, x, 4, p) && !rngd_bernoulli(gen, x + 4, 4, 0) &&
                    !rngd_bernoulli(gen, x + 8, 4, 1),
                "refused");
        require(memcmp(x, (int64_t[]){1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1}, sizeof x) == 0, "p = %a",
                p);
        rngd_gen_free(gen);
    }
}
END_TEST

static rngd_sampler *categorical_of(const double *weights, size_t count)
{
    rngd_sampler *sampler;

    ck_assert_ok(rngd_sampler_new(&sampler, "categorical", NULL));
    ck_assert_ok(rngd_sampler_set_real(sampler, "weights", weights, count, NULL));
    ck_assert_ok(rngd_sampler_finish(sampler, NULL));
    return sampler;
}

/* Whole weights have exact sums, whatever power of two they are then scaled by. */
START_TEST(a_choice_inverts_the_cdf_and_never_takes_a_zero)
{
    enum {
        COUNT = 1000
    };
    static const int exponents[] = {0, -1074, 1003};
    uint64_t *words = searching_words(COUNT);
    rngd_gen *gen = scripted_gen(words, COUNT);

    for (size_t trial = 0; trial < 3 + test_trials(90); trial++) {
        size_t length =
            trial == 2 ? 1 + test_trials(2000000) : 1 + test_random_below(2U << trial % 10);
        double *weights = calloc(length, sizeof *weights),
               *below = calloc(length + 1, sizeof *below);
        size_t sure = test_random_below(length);

        require(weights && below, "out of memory");
        for (size_t k = 0; k < length; k++) {
            uint64_t whole = test_random_below(2) * test_random_below(1 << 20) + (k == sure);
            weights[k] = ldexp((double)whole, exponents[trial % 3]);
            below[k + 1] = below[k] + (double)whole;
        }

        int64_t *x = draw_once(gen, categorical_of(weights, length), COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            double u = (double)words[i] * 0x1p-64;
            require((uint64_t)x[i] < length && weights[x[i]] > 0, "a weight of zero was chosen");
            require(u > below[x[i]] / below[length] - 1e-15 &&
                        u < below[x[i] + 1] / below[length] + 1e-15,
                    "trial %zu, value %zu", trial, i);
        }
        free(x);
        free(below);
        free(weights);
    }
    free(words);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(a_tiny_weight_gets_its_share_at_either_end)
{
    const uint64_t words[] = {15, 16, UINT64_MAX - 16, UINT64_MAX - 15};
    rngd_gen *gen = scripted_gen(words, 4);
    int64_t *x = draw_once(gen, make_sampler("categorical weights=0,0x1p-60,1,0x1p-60,0"), 4);

    ck_assert(x[0] == 1 && x[1] == 2 && x[2] == 2 && x[3] == 3);
    free(x);
    rngd_gen_free(gen);
}
END_TEST

/* Short draws use the hash table and long ones the dense deck, so this also equates the two. */
START_TEST(a_permutation_is_the_start_of_a_plain_shuffle)
{
    enum {
        MOST = 1500
    };
    uint64_t *words = searching_words(MOST);
    rngd_gen *gen = scripted_gen(words, MOST);

    for (size_t trial = 0; trial < 3 + test_trials(60); trial++) {
        size_t n = trial < 3 ? trial : test_random_below(MOST);
        int64_t deck[MOST], x[MOST];

        for (size_t i = 0; i < n; i++)
            deck[i] = (int64_t)i;
        for (size_t i = 0; i < n; i++) {
            size_t place = i + scaled(n - 1 - i, words[i], i);
            int64_t card = deck[place];
            deck[place] = deck[i];
            deck[i] = card;
        }
        for (size_t count = n; count > 0; count /= 2) {
            ck_assert_ok(rngd_gen_seek(gen, 0));
            ck_assert_ok(rngd_permutation(gen, x, count, (int64_t)n));
            ck_assert_mem_eq(x, deck, count * sizeof *x);
        }
    }
    free(words);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(a_few_of_a_vast_permutation_take_little_memory)
{
    enum {
        COUNT = 1000
    };
    const int64_t n = 1000000000000000;
    rngd_gen *gen = random_gen();
    rngd_sampler *sampler = make_sampler("permutation n=1000000000000000");
    rngd_draw *draw;
    int64_t x[COUNT];

    ck_assert_ok(rngd_draw_new(&draw, gen, sampler, COUNT, NULL));
    ck_assert_uint_lt(rngd_draw_memory(draw), 23000);
    ck_assert_ok(rngd_draw_fill(draw, x, COUNT));
    for (size_t i = 0; i < COUNT; i++) {
        require(x[i] >= 0 && x[i] < n, "out of range");
        for (size_t j = 0; j < i; j++)
            require(x[i] != x[j], "a value came twice");
    }
    rngd_draw_free(draw);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(a_permutation_has_limits)
{
    rngd_gen *gen = random_gen(), *start, *next;
    rngd_sampler *sampler = make_sampler("permutation n=5000000000");

    ck_assert_uint_eq(rngd_sampler_default_count(sampler), 5000000000);
    ck_assert_int_eq(rngd_plan(gen, sampler, 1, 5, &start, &next, NULL), RNGD_EINVAL);
    ck_assert_int_eq(rngd_plan(gen, sampler, 0, 5000000001, &start, &next, NULL), RNGD_EINVAL);
    ck_assert_int_eq(rngd_plan(gen, sampler, 0, UINT32_MAX, &start, &next, NULL), RNGD_ELIMIT);
    ck_assert_ok(rngd_plan(gen, sampler, 0, UINT32_MAX - 1, &start, &next, NULL));
    ck_assert_uint_eq(rngd_gen_position(next) - rngd_gen_position(start),
                      2 * (UINT32_MAX - UINT64_C(1)));
    rngd_gen_free(start);
    rngd_gen_free(next);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

static const struct {
    const char *sampler;
    bool wide;
} widths[] = {
    {"integers min=-9007199254740992 max=9007199254740992", false},
    {"integers min=0,-9007199254740993 max=0", true},
    {"integers min=0 max=9007199254740993", true},
    {"permutation n=9007199254740993", false},
    {"permutation n=9007199254740994", true},
};

START_TEST(values_past_a_double_are_wide)
{
    rngd_gen *gen = random_gen();
    rngd_sampler *sampler = make_sampler("%s", widths[_i].sampler);

    ck_assert(rngd_sampler_is_wide(sampler, gen) == widths[_i].wide);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("choices");
    TCase *tests = test_case(suite, "choices");

    tcase_add_test(tests, integers_are_their_definition);
    tcase_add_loop_test(tests, wide_integers_have_no_bias, 0, 2);
    tcase_add_test(tests, a_coin_turns_at_exactly_p);
    tcase_add_test(tests, a_choice_inverts_the_cdf_and_never_takes_a_zero);
    tcase_add_test(tests, a_tiny_weight_gets_its_share_at_either_end);
    tcase_add_test(tests, a_permutation_is_the_start_of_a_plain_shuffle);
    tcase_add_test(tests, a_few_of_a_vast_permutation_take_little_memory);
    tcase_add_test(tests, a_permutation_has_limits);
    tcase_add_loop_test(tests, values_past_a_double_are_wide, 0, COUNT_OF(widths));
    return suite;
}
