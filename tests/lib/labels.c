/* Labels and ids against FIPS 180's examples and Python's hashlib, and the states that they go
 * with. */
#include <stdlib.h>
#include <string.h>

#include "api/backend.h"
#include "lib/fixtures.h"

/* The quickest, and then each back end's; NULL past the last. */
static sha256_rounds *rounds_at(size_t index)
{
    if (index == 0)
        return backend_sha256_rounds();
    return backend_at(index - 1) ? backend_at(index - 1)->sha256_rounds : NULL;
}

START_TEST(the_standards_examples_hash_as_published)
{
    static char million[1000000];
    const rngd_text texts[] = {
        rngd_text_of("abc"),
        {memset(million, 'a', sizeof million), sizeof million},
        rngd_text_of(""),
        rngd_text_of("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
    };
    static const uint64_t starts[] = {0xBA7816BF8F01CFEA, 0xCDC76E5C9914FB92, 0xE3B0C44298FC1C14,
                                      0x248D6A61D20638B8};

    for (size_t b = 0; rounds_at(b); b++) {
        uint64_t hashes[COUNT_OF(texts)];

        sha256_texts(rounds_at(b), hashes, NULL, texts, COUNT_OF(texts));
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            ck_assert_uint_eq(__builtin_bswap64(hashes[i]), starts[i]);
    }
}
END_TEST

/* Each length of label, or none, with each length of id. The same loop over hashlib gave the sum.
 */
START_TEST(every_way_to_cross_a_block_hashes_as_hashlib_does)
{
    enum {
        LONG = 131 /* stands for the longest text */
    };
    char bytes[RNGD_TEXT_MAX];
    rngd_text ids[LONG];
    uint64_t hashes[LONG], sum = 0;

    for (size_t k = 0; k < sizeof bytes; k++)
        bytes[k] = (char)(1 + k * k % 127);
    for (size_t n = 1; n <= LONG; n++)
        ids[n - 1] =
            n < LONG ? (rngd_text){bytes + sizeof bytes - n, n} : (rngd_text){bytes, sizeof bytes};
    for (size_t n = 0; n <= LONG; n++) {
        const rngd_text label = {bytes, n < LONG ? n : sizeof bytes};

        ck_assert_ok(rngd_hash_text_ids(hashes, n ? &label : NULL, ids, LONG, 0, NULL));
        for (size_t i = 0; i < LONG; i++)
            sum = 31 * sum + hashes[i];
    }
    ck_assert_uint_eq(sum, 0xF045D52782336225);
}
END_TEST

/* It is on the heap, so that a sanitizer sees any read past its end. */
static rngd_text random_text(size_t length)
{
    char *bytes = malloc(length);

    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)(1 + test_random_below(127));
    return (rngd_text){bytes, length};
}

START_TEST(an_ids_hash_depends_on_neither_its_neighbours_nor_the_back_end)
{
    for (size_t trial = 0; trial < 600; trial++) {
        const size_t count = test_random_below(70);
        const rngd_text text = random_text(trial < 597 ? 1 + trial / 3 : RNGD_TEXT_MAX);
        const rngd_text *label = trial % 7 ? &text : NULL;
        uint64_t hashes[71] = {0}, again[70];
        rngd_text ids[70];

        for (size_t i = 0; i < count; i++)
            ids[i] =
                random_text(1 + test_random_below(test_random_below(20) ? 130 : RNGD_TEXT_MAX));
        ck_assert_ok(rngd_hash_text_ids(hashes, label, ids, count, 0, NULL));
        for (size_t b = 0; rounds_at(b); b++) {
            sha256_texts(rounds_at(b), again, label, ids, count);
            ck_assert_mem_eq(again, hashes, count * sizeof *again);
        }
        for (size_t i = 0; i < count; i++) {
            ck_assert_ok(rngd_hash_text_ids(again, label, ids + i, 1, 0, NULL));
            require(hashes[i] == again[0], "id %zu of trial %zu", i, trial);
            free((char *)ids[i].bytes);
        }
        ck_assert_uint_eq(hashes[count], 0);
        ck_assert_ok(rngd_hash_label(hashes, text, NULL));
        ck_assert_ok(rngd_hash_text_ids(again, NULL, &text, 1, 0, NULL));
        ck_assert_uint_eq(hashes[0], again[0]);
        free((char *)text.bytes);
    }
}
END_TEST

START_TEST(a_bad_id_is_named_and_nothing_is_written)
{
    const rngd_text ids[] = {{"a", 1}, {"12345678\0", 9}};
    uint64_t hashes[2] = {0};
    rngd_error *error = NULL;

    ck_assert_int_eq(rngd_hash_text_ids(hashes, NULL, ids, 2, 40, &error), RNGD_EINVAL);
    ck_assert_str_eq(rngd_error_message(error), "ids[41] holds a zero byte, which text cannot");
    ck_assert_uint_eq(hashes[0], 0);
    rngd_error_free(error);
}
END_TEST

/* Gives the words before a UINT64_MAX, and then fails. */
static bool next_word(void *context, uint64_t *words, size_t count)
{
    const uint64_t **next = context;

    for (size_t i = 0; i < count; i++) {
        if (**next == UINT64_MAX)
            return false;
        words[i] = *(*next)++;
    }
    return true;
}

static void assert_state(const rngd_gen *gen, const char *expected)
{
    char state[RNGD_STATE_MAX];

    rngd_gen_format(gen, state);
    ck_assert_str_eq(state, expected);
}

START_TEST(a_state_is_completed_from_entropy_or_words)
{
    static const uint64_t words[] = {0x500000007, 515};
    static const struct {
        const char *fields;
        const uint64_t *seed_words;
        const char *state;
    } cases[] = {
        {NULL, NULL, "engine=philox4x32-10&seed=9&subsequence=0&position=0"},
        {"seed=1&position=2", NULL, "engine=philox4x32-10&seed=1&subsequence=0&position=2"},
        {"like=numpy", NULL, "engine=pcg64&like=numpy&seed=9&position=0"},
        {"engine=ars5", words, "engine=ars5&seed=21474836487&subsequence=515&position=0"},
        {"engine=mtgp32", words, "engine=mtgp32&seed=7&subsequence=3&position=0"},
        {"engine=mt19937", words, "engine=mt19937&seed=7&subsequence=0&position=0"},
        {"engine=secure", words, "engine=secure"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint64_t *next = (const uint64_t[]){9, UINT64_MAX};
        const rngd_origin origin = {.fields = cases[i].fields,
                                    .seed_words = cases[i].seed_words,
                                    .entropy = next_word,
                                    .context = &next};
        rngd_gen *gen;

        ck_assert_ok(rngd_gen_build(&gen, &origin, NULL));
        assert_state(gen, cases[i].state);
        rngd_gen_free(gen);
    }
    ck_assert_int_eq(rngd_gen_build(&(rngd_gen *){0}, &(rngd_origin){0}, NULL), RNGD_ESOURCE);
}
END_TEST

START_TEST(reseeding_passes_over_a_refused_seed_and_keeps_the_place)
{
    const uint64_t *next = (const uint64_t[]){0xAAAAAAAA55555555, 9, UINT64_MAX};
    rngd_gen *gen = make_gen("engine=mrg32k3a&seed=1&subsequence=2&position=8&spawned=3"), *bad;

    ck_assert_int_eq(rngd_gen_new(&bad, "mrg32k3a", *next, 0), RNGD_EINVAL);
    ck_assert_ok(rngd_gen_reseed(gen, next_word, &next, NULL));
    ck_assert_int_eq(rngd_gen_reseed(gen, next_word, &next, NULL), RNGD_ESOURCE);
    assert_state(gen, "engine=mrg32k3a&seed=9&subsequence=2&position=8");
    rngd_gen_free(gen);
}
END_TEST

START_TEST(a_named_generator_starts_its_labels_subsequence)
{
    const rngd_text label = rngd_text_of("abc");
    rngd_gen *gen = make_gen("engine=ars5&seed=4&position=8"), *named, *again;

    ck_assert_ok(rngd_gen_named(&named, gen, &label, false, NULL));
    assert_state(named, "engine=ars5&seed=4&subsequence=16919744041952114874&position=0");
    ck_assert_int_eq(rngd_gen_named(&again, named, &label, false, NULL), RNGD_EINVAL);
    ck_assert_int_eq(rngd_gen_named(&again, gen, NULL, true, NULL), RNGD_EINVAL);
    rngd_gen_free(named);
    rngd_gen_free(gen);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("labels");
    TCase *tests = test_case(suite, "labels");

    tcase_add_test(tests, the_standards_examples_hash_as_published);
    tcase_add_test(tests, every_way_to_cross_a_block_hashes_as_hashlib_does);
    tcase_add_test(tests, an_ids_hash_depends_on_neither_its_neighbours_nor_the_back_end);
    tcase_add_test(tests, a_bad_id_is_named_and_nothing_is_written);
    tcase_add_test(tests, a_state_is_completed_from_entropy_or_words);
    tcase_add_test(tests, reseeding_passes_over_a_refused_seed_and_keeps_the_place);
    tcase_add_test(tests, a_named_generator_starts_its_labels_subsequence);
    return suite;
}
