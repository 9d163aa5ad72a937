/* Engines that step: jumps agree with steps, on every back end and from any warm state. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/backend.h"
#include "core/engine.h"
#include "generated/mtgp32_table.h"
#include "lib/fixtures.h"

enum {
    WORDS = 700, /* more than any window */
    TOO_FAR_TO_STEP = (1 << 22) + 1000,
};

static const char *const engines[] = {
    "mrg32k3a", "xorwow", "pcg64", "mtgp32", "mt19937", "mt19937-64", "mt19937-64-seed-seq",
};

static rngd_gen *random_gen_of(const char *engine)
{
    rngd_gen *gen;

    ck_assert_ok(rngd_gen_new(&gen, engine, 0, 0));
    unsigned flags = rngd_engine_flags(rngd_gen_engine(gen));
    rngd_gen_free(gen);

    uint64_t seed = test_random() >> (flags & RNGD_ENGINE_SHORT_SEED ? 32 : 0);
    uint64_t subsequence = flags & RNGD_ENGINE_SUBSEQUENCES ? test_random() : 0;
    if (strcmp(engine, "mtgp32") == 0)
        subsequence %= MTGP32_SETS;
    ck_assert_ok(rngd_gen_new(&gen, engine, seed, subsequence));
    return gen;
}

/* The same state with no work done, on the back end now in force. */
static rngd_gen *cold_twin(const rngd_gen *gen)
{
    char state[RNGD_STATE_MAX];
    rngd_gen_format(gen, state);
    return make_gen(state);
}

static void assert_cold_twin_agrees(rngd_gen *gen)
{
    rngd_gen *twin = cold_twin(gen);
    uint64_t warm[WORDS] = {0}, cold[WORDS] = {0};

    ck_assert_ok(gen_read(gen, warm, WORDS));
    ck_assert_ok(gen_read(twin, cold, WORDS));
    ck_assert_msg(memcmp(warm, cold, sizeof warm) == 0, "%s before %" PRIu64, gen->engine->name,
                  rngd_gen_position(gen));
    rngd_gen_free(twin);
}

static void read_past(rngd_gen *gen, uint64_t count)
{
    uint64_t words[2000];

    for (size_t piece; count > 0; count -= piece) {
        piece = (size_t)test_random_below(COUNT_OF(words));
        piece = piece < count ? piece : (size_t)count;
        require(gen_read(gen, words, piece) == RNGD_OK, "cannot read");
    }
}

START_TEST(a_jump_lands_where_reading_does)
{
    rngd_gen *gen = random_gen_of(engines[_i]);

    for (size_t trial = 0; trial < test_trials(20); trial++) {
        read_past(gen, test_random_below(trial % 2 ? 5 : 1500));
        assert_cold_twin_agrees(gen);
    }
    read_past(gen, TOO_FAR_TO_STEP);
    assert_cold_twin_agrees(gen);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(two_jumps_equal_one_on_another_back_end)
{
    rngd_gen *gen = random_gen_of(engines[_i]);

    backend_force(backend_at(0));
    ck_assert_ok(rngd_gen_seek(gen, test_random() >> 1));
    read_past(gen, 1 + test_random_below(WORDS));
    ck_assert_ok(rngd_gen_seek(gen, UINT64_MAX - WORDS));
    assert_cold_twin_agrees(gen);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(only_a_long_way_is_slow)
{
    rngd_gen *gen = random_gen_of("mt19937-64");

    ck_assert(!gen_is_cold(gen));
    ck_assert_ok(rngd_gen_seek(gen, TOO_FAR_TO_STEP));
    ck_assert(gen_is_cold(gen));
    read_past(gen, 1);
    ck_assert_ok(rngd_gen_seek(gen, TOO_FAR_TO_STEP + 5000));
    ck_assert(!gen_is_cold(gen));
    assert_cold_twin_agrees(gen);
    ck_assert_ok(rngd_gen_seek(gen, TOO_FAR_TO_STEP));
    ck_assert(gen_is_cold(gen));
    rngd_gen_free(gen);
}
END_TEST

static uint32_t linear_table(const uint32_t basis[4], uint32_t index)
{
    uint32_t entry = 0;
    for (unsigned bit = 0; bit < 4; bit++)
        entry ^= index >> bit & 1 ? basis[bit] : 0;
    return entry;
}

START_TEST(every_mtgp_set_follows_the_plain_recurrence)
{
    enum {
        WINDOW = 351,
        COUNT = 3 * WINDOW
    };

    for (uint64_t k = 0; k < MTGP32_SETS; k++) {
        const struct mtgp32_set *set = &mtgp32_sets[k];
        uint32_t x[WINDOW + COUNT], words[COUNT];
        rngd_gen *gen;

        ck_assert_ok(rngd_gen_new(&gen, "mtgp32", test_random(), k));
        ck_assert_ok(gen_make_ready(gen));
        memcpy(x, gen->work, WINDOW * sizeof *x); /* the window comes first */
        ck_assert_ok(gen_read(gen, words, COUNT));
        for (size_t i = 0; i < COUNT; i++) {
            uint32_t y = (x[i] & 0xFFF80000) ^ x[i + 1], t = x[i + set->pick - 1];
            y = y ^ y << 13 ^ x[i + set->pick] >> 4;
            x[i + WINDOW] = y ^ linear_table(set->recursion, y);
            t ^= t >> 8 ^ t >> 16 ^ t >> 24;
            require(words[i] == (x[i + WINDOW] ^ linear_table(set->tempering, t)),
                    "set %" PRIu64 ", word %zu", k, i);
        }
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(each_mtgp_set_jumps_by_its_own_polynomial)
{
    for (size_t trial = 0; trial < test_trials(12); trial++) {
        rngd_gen *gen = random_gen_of("mtgp32");
        read_past(gen, TOO_FAR_TO_STEP);
        assert_cold_twin_agrees(gen);
        rngd_gen_free(gen);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("jumps");
    TCase *tests = test_case(suite, "jumps");

    tcase_add_loop_test(tests, a_jump_lands_where_reading_does, 0, COUNT_OF(engines));
    tcase_add_loop_test(tests, two_jumps_equal_one_on_another_back_end, 0, COUNT_OF(engines));
    tcase_add_test(tests, only_a_long_way_is_slow);
    tcase_add_test(tests, every_mtgp_set_follows_the_plain_recurrence);
    tcase_add_test(tests, each_mtgp_set_jumps_by_its_own_polynomial);
    return suite;
}
