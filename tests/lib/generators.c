/* Engines' words, and generators' states. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/fixtures.h"

static uint64_t word_at(const void *words, const rngd_gen *gen, size_t i)
{
    return rngd_engine_word_bits(rngd_gen_engine(gen)) == 64 ? ((const uint64_t *)words)[i]
                                                             : ((const uint32_t *)words)[i];
}

static void check_known_answer(char *line)
{
    const char *state = strsep(&line, "\t");
    char *expected = strsep(&line, "\t");
    rngd_gen *gen = make_gen(state);
    rngd_sampler *sampler = make_sampler("words");
    size_t count = 1;

    for (const char *comma = expected; (comma = strchr(comma, ',')); comma++)
        count++;
    void *words = draw_values(gen, sampler, count);
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(word_at(words, gen, i) == strtoull(strsep(&expected, ","), NULL, 10),
                      "%s: word %zu", state, i);
    free(words);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
}

START_TEST(words_match_the_references)
{
    check_rows_on_every_back_end("engine-words.tsv", check_known_answer);
}
END_TEST

/* One word of Philox, straight from the paper. */
static uint32_t plain_philox(uint64_t seed, uint64_t subsequence, uint64_t position)
{
    uint32_t c[4] = {(uint32_t)(position >> 2), (uint32_t)(position >> 34), (uint32_t)subsequence,
                     (uint32_t)(subsequence >> 32)};

    for (uint32_t round = 0; round < 10; round++) {
        uint64_t p = UINT64_C(0xD2511F53) * c[0], q = UINT64_C(0xCD9E8D57) * c[2];
        c[0] = (uint32_t)(q >> 32) ^ c[1] ^ ((uint32_t)seed + round * 0x9E3779B9);
        c[2] = (uint32_t)(p >> 32) ^ c[3] ^ ((uint32_t)(seed >> 32) + round * 0xBB67AE85);
        c[1] = (uint32_t)q;
        c[3] = (uint32_t)p;
    }
    return c[position % 4];
}

START_TEST(philox_is_right_across_carries_and_to_its_end)
{
    for (size_t trial = 0; trial < test_trials(600); trial++) {
        alternate_back_ends(trial);
        size_t count = test_random_below(300);
        uint64_t carry = (1 + test_random_below(1000)) << 34;
        uint64_t starts[] = {carry - test_random_below(count + 1), UINT64_MAX - count,
                             test_random() >> 1};
        uint64_t position = starts[trial % COUNT_OF(starts)];
        rngd_gen *gen = random_gen();
        rngd_sampler *sampler = make_sampler("words");

        ck_assert_ok(rngd_gen_seek(gen, position));
        uint32_t *words = draw_values(gen, sampler, count);
        for (size_t i = 0; i < count; i++)
            require(words[i] ==
                        plain_philox(rngd_gen_seed(gen), rngd_gen_subsequence(gen), position + i),
                    "word %zu from %" PRIu64, i, position);
        free(words);
        rngd_sampler_free(sampler);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(states_are_written_in_full)
{
    static const char *const cases[][2] = {
        {"", "engine=philox4x32-10&seed=0&subsequence=0&position=0"},
        {"position=006&&seed=42&", "engine=philox4x32-10&seed=42&subsequence=0&position=6"},
        {"spare64=0&position=9&spare32=4&subsequence=18446744073709551615",
         "engine=philox4x32-10&seed=0&subsequence=18446744073709551615&position=9"
         "&spare32=4&spare64=0"},
        {"spawned=0", "engine=philox4x32-10&seed=0&subsequence=0&position=0"},
        {"spawned=4294967295&seed=1",
         "engine=philox4x32-10&seed=1&subsequence=0&position=0&spawned=4294967295"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[RNGD_STATE_MAX];
        rngd_gen *gen = make_gen(cases[i][0]);
        ck_assert_uint_eq(rngd_gen_format(gen, text), strlen(cases[i][1]));
        ck_assert_str_eq(text, cases[i][1]);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(any_state_reads_back)
{
    for (size_t trial = 0; trial < test_trials(200); trial++) {
        char text[RNGD_STATE_MAX];
        rngd_gen *gen = random_gen(), *other = random_gen();
        rngd_gen_format(gen, text);
        rngd_gen *read = make_gen(text);

        ck_assert(rngd_gen_same_sequence(gen, read) && !rngd_gen_same_sequence(gen, other));
        ck_assert_uint_eq(rngd_gen_position(gen), rngd_gen_position(read));
        rngd_gen_free(read);
        rngd_gen_free(other);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(spares_outlast_other_draws_but_not_a_seek)
{
    rngd_gen *gen = make_gen("position=8&spare32=6");
    uint64_t position;
    double x;

    ck_assert_ok(rngd_normal_f64(gen, &x, 1, 0, 1));
    ck_assert(!rngd_gen_spare(gen, RNGD_FLOAT64, &position));
    ck_assert(rngd_gen_spare(gen, RNGD_FLOAT32, &position));
    ck_assert_uint_eq(position, 6);
    ck_assert_ok(rngd_gen_seek(gen, 10));
    ck_assert(!rngd_gen_spare(gen, RNGD_FLOAT32, &position));
    rngd_gen_free(gen);
}
END_TEST

START_TEST(the_count_of_children_is_carried_and_changes_no_value)
{
    rngd_gen *plain = make_gen("seed=5"), *parent = make_gen("seed=5&spawned=3"), *copy;
    double expected[9], values[9];

    ck_assert(rngd_gen_same_sequence(plain, parent));
    ck_assert_ok(rngd_normal_f64(plain, expected, 9, 0, 1));
    ck_assert_ok(rngd_normal_f64(parent, values, 9, 0, 1));
    ck_assert_mem_eq(values, expected, sizeof values);
    ck_assert_ok(rngd_gen_seek(parent, 0));
    ck_assert_ok(rngd_gen_copy(&copy, parent));
    ck_assert_uint_eq(rngd_gen_spawned(copy), 3);
    ck_assert_uint_eq(rngd_gen_spawned(plain), 0);
    rngd_gen_free(copy);
    rngd_gen_free(parent);
    rngd_gen_free(plain);
}
END_TEST

#define LARGEST "18446744073709551615"

START_TEST(the_longest_states_fit)
{
    static const char *const states[] = {
        "engine=philox4x32-10&seed=" LARGEST "&subsequence=" LARGEST "&position=" LARGEST
        "&spare32=18446744073709551000&spare64=18446744073709551000&spawned=4294967295",
        "engine=scrambled-sobol32&seed=" LARGEST "&subsequence=" LARGEST
        "&dimensions=20000&position=85899345920000&spawned=4294967295",
    };
    char text[RNGD_STATE_MAX];

    for (size_t i = 0; i < COUNT_OF(states); i++) {
        rngd_gen *gen = make_gen(states[i]);
        ck_assert_uint_lt(rngd_gen_format(gen, text), RNGD_STATE_MAX);
        ck_assert_str_eq(text, states[i]);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(bad_states_name_their_field)
{
    static const struct {
        const char *state, *field;
        rngd_status status;
    } cases[] = {
        {"engine=philox", "engine", RNGD_EUNKNOWN},
        {"engine", "engine", RNGD_EUNKNOWN},
        {"sede=1", "sede", RNGD_EUNKNOWN},
        {"seed=18446744073709551616", "seed", RNGD_EINVAL},
        {"seed=-1", "seed", RNGD_EINVAL},
        {"seed=1e3", "seed", RNGD_EINVAL},
        {"seed&position=1", "seed", RNGD_EINVAL},
        {"position=", "position", RNGD_EINVAL},
        {"seed=1&seed=1", "seed", RNGD_EINVAL},
        {"dimensions=3", "dimensions", RNGD_EINVAL},
        {"dimensions=4294967296", "dimensions", RNGD_EINVAL},
        {"spawned=4294967296", "spawned", RNGD_EINVAL},
        {"engine=sobol32&dimensions=2&spawned=1", "spawned", RNGD_EINVAL},
        {"engine=secure&spawned=1", "spawned", RNGD_EINVAL},
        {"like=numpy&spawned=1", "spawned", RNGD_EINVAL},
        {"position=4&spare64=4", "spare64", RNGD_EINVAL},
        {"position=5&spare64=2", "spare64", RNGD_EINVAL},
        {"engine=pcg64&position=9&spare32=0", "spare32", RNGD_EINVAL},
        {"engine=mrg32k3a&seed=12297829381041378645", "seed", RNGD_EINVAL},
        {"engine=mrg32k3a&seed=4294967087", "seed", RNGD_EINVAL},
        {"engine=mrg32k3a&seed=4294944443", "seed", RNGD_EINVAL},
        {"engine=mrg32k3a&seed=6174077226055579953", "seed", RNGD_EINVAL},
        {"engine=mt19937&seed=4294967296", "seed", RNGD_EINVAL},
        {"engine=mt19937-64-seed-seq&seed=4294967296", "seed", RNGD_EINVAL},
        {"engine=mt19937-64&subsequence=1", "subsequence", RNGD_EINVAL},
        {"engine=mtgp32&subsequence=512", "subsequence", RNGD_EINVAL},
        {"engine=sobol32", "dimensions", RNGD_EINVAL},
        {"engine=sobol32&dimensions=2&seed=1", "seed", RNGD_EINVAL},
        {"engine=sobol32&dimensions=2&position=8589934593", "position", RNGD_EEND},
        {"engine=scrambled-sobol32&dimensions=20001", "dimensions", RNGD_EINVAL},
        {"engine=secure&seed=0", "seed", RNGD_EINVAL},
        {"engine=secure&position=1", "position", RNGD_EINVAL},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rngd_gen *gen = NULL;
        rngd_error *error;
        ck_assert_int_eq(rngd_gen_parse(&gen, cases[i].state, &error), cases[i].status);
        ck_assert_str_eq(rngd_error_param(error), cases[i].field);
        ck_assert_ptr_null(gen);
        rngd_error_free(error);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("generators");
    TCase *tests = test_case(suite, "generators");

    tcase_add_test(tests, words_match_the_references);
    tcase_add_test(tests, philox_is_right_across_carries_and_to_its_end);
    tcase_add_test(tests, states_are_written_in_full);
    tcase_add_test(tests, any_state_reads_back);
    tcase_add_test(tests, spares_outlast_other_draws_but_not_a_seek);
    tcase_add_test(tests, the_count_of_children_is_carried_and_changes_no_value);
    tcase_add_test(tests, the_longest_states_fit);
    tcase_add_test(tests, bad_states_name_their_field);
    return suite;
}
