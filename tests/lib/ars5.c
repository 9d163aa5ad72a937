/* The ars5 engine, on each AES unit that this CPU has. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engines/aes_unit.h"
#include "lib/fixtures.h"

enum {
    WORDS_MAX = 100,
    GUARD = 0xA5
};

static size_t known_answers;

static void check_known_answer(char *line)
{
    if (strncmp(line, "engine=ars5&", strlen("engine=ars5&")) != 0)
        return;

    rngd_gen *gen = make_gen(strsep(&line, "\t"));
    char *listed = strsep(&line, "\t");
    uint32_t expected[WORDS_MAX], words[WORDS_MAX];
    size_t count = 0;

    while (listed)
        expected[count++] = (uint32_t)strtoul(strsep(&listed, ","), NULL, 10);
    for (size_t i = 0; aes_unit_at(i); i++) {
        aes_unit_at(i)->ars5_words(&gen->state, memset(words, 0, sizeof words), count);
        ck_assert_msg(memcmp(words, expected, count * sizeof *words) == 0,
                      "unit %zu differs at seed %" PRIu64, i, gen->state.seed);
        known_answers++;
    }
    rngd_gen_free(gen);
}

START_TEST(every_unit_gives_mkls_words)
{
    check_rows_on_every_back_end("engine-words.tsv", check_known_answer);
    ck_assert_uint_gt(known_answers, 0);
}
END_TEST

/* The portable unit's words, asked for one at a time, are the reference. */
static void check_run(struct gen_state state, size_t count)
{
    uint32_t expected[WORDS_MAX + 1], words[WORDS_MAX + 1];

    memset(expected, GUARD, sizeof expected);
    for (size_t i = 0; i < count; i++) {
        struct gen_state one = state;
        one.position += i;
        aes_unit_at(0)->ars5_words(&one, expected + i, 1);
    }
    for (size_t i = 0; aes_unit_at(i); i++) {
        aes_unit_at(i)->ars5_words(&state, memset(words, GUARD, sizeof words), count);
        require(memcmp(words, expected, sizeof words) == 0, "unit %zu: %zu words from %" PRIu64, i,
                count, state.position);
    }
}

START_TEST(every_unit_writes_just_its_words_across_carries_and_to_the_end)
{
    for (size_t count = 0; count <= WORDS_MAX; count++) {
        for (uint64_t back = 0; back < 4; back++) {
            uint64_t carry = (1 + test_random_below(1000)) << 34;
            uint64_t starts[] = {carry - count / 2, UINT64_MAX - count, test_random() >> 1 | 4};

            for (size_t i = 0; i < COUNT_OF(starts); i++)
                check_run((struct gen_state){.seed = test_random(),
                                             .subsequence = test_random(),
                                             .position = starts[i] - back},
                          count);
        }
    }
}
END_TEST

START_TEST(a_back_end_gets_the_quickest_unit_that_is_no_wider)
{
    static const size_t widths[][2] = {{8, 16}, {16, 16}, {32, 32}, {64, 64}};

    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        const struct aes_unit *quickest = NULL;

        for (size_t j = 0; aes_unit_at(j) && aes_unit_at(j)->vector_bytes <= widths[i][1]; j++)
            quickest = aes_unit_at(j);
        ck_assert_ptr_eq(aes_unit_within(widths[i][0]), quickest);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("ars5");
    TCase *tests = test_case(suite, "ars5");

    tcase_add_test(tests, every_unit_gives_mkls_words);
    tcase_add_test(tests, every_unit_writes_just_its_words_across_carries_and_to_the_end);
    tcase_add_test(tests, a_back_end_gets_the_quickest_unit_that_is_no_wider);
    return suite;
}
