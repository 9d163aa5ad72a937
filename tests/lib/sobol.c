/* Sobol's direction numbers, and the scramble. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/engine.h"
#include "lib/chi_square.h"
#include "lib/fixtures.h"

static uint32_t *read_words(const char *engine, struct gen_state state, size_t count)
{
    char text[RNGD_STATE_MAX];
    uint32_t *words = count ? malloc(count * sizeof *words) : NULL;

    snprintf(text, sizeof text,
             "engine=%s&seed=%" PRIu64 "&subsequence=%" PRIu64 "&position=%" PRIu64, engine,
             state.seed, state.subsequence, state.position);
    if (state.dimensions)
        snprintf(text + strlen(text), sizeof text - strlen(text), "&dimensions=%" PRIu32,
                 state.dimensions);
    rngd_gen *gen = make_gen(text);
    require(words && gen_read(gen, words, count) == RNGD_OK, "%s", text);
    rngd_gen_free(gen);
    return words;
}

START_TEST(all_direction_numbers_are_rocrands)
{
    enum {
        DIMENSIONS = 20000
    };
    static uint32_t words[DIMENSIONS];
    rngd_gen *gen = make_gen("engine=sobol32&dimensions=20000");
    uint64_t hash = 0xCBF29CE484222325;

    ck_assert(gen_is_cold(gen));
    /* Point 2^(j + 1) - 1 is V[j]. */
    for (uint64_t point = 1; point <= UINT32_MAX; point = 2 * point + 1) {
        ck_assert_ok(rngd_gen_seek(gen, point * DIMENSIONS));
        ck_assert_ok(gen_read(gen, words, DIMENSIONS));
        for (size_t d = 0; d < DIMENSIONS; d++)
            hash = (hash ^ words[d]) * 0x100000001B3;
    }
    /* FNV-1a by words, of rocrand_sobol32_precomputed.h. */
    ck_assert_uint_eq(hash, 0x475B59F3EDD4FCF5);
    rngd_gen_free(gen);
}
END_TEST

static uint32_t mix(uint32_t x)
{
    x = (x ^ x >> 16) * 0x85EBCA6B;
    x = (x ^ x >> 13) * 0xC2B2AE35;
    return x ^ x >> 16;
}

/* Bit by bit, as docs/algorithms/engines.md states it. */
static uint32_t plain_scramble(uint32_t x, uint32_t inner_key, uint32_t outer_key)
{
    uint32_t result = x;

    for (unsigned depth = 0; depth < 32; depth++) {
        unsigned level = depth % 5;
        uint32_t node = (uint32_t)((x | UINT64_C(1) << 32) >> (32 - depth));
        uint32_t tosses = mix(mix((node >> level) + inner_key) ^ outer_key);
        result ^= (tosses >> ((1U << level) + node % (1U << level)) & 1) << (31 - depth);
    }
    return result;
}

START_TEST(any_slice_is_the_plain_word_scrambled)
{
    for (size_t trial = 0; trial < test_trials(200); trial++) {
        alternate_back_ends(trial);
        size_t count = 1 + test_random_below(100), lead = test_random_below(100);
        uint32_t dimensions = 1 + (uint32_t)test_random_below(trial % 3 ? 10 : 60);
        require(dimensions > 0, "no dimensions");
        uint64_t last_start = ((uint64_t)dimensions << 32) - count - lead;
        struct gen_state state = {
            .dimensions = dimensions,
            .position = trial % 5 ? test_random_below(last_start) : last_start,
        };
        uint32_t *plain = read_words("sobol32", state, lead + count);

        state.position += lead;
        state.seed = test_random();
        state.subsequence = test_random();
        uint32_t *scrambled = read_words("scrambled-sobol32", state, count);
        struct gen_state keys = {.seed = state.seed, .subsequence = state.subsequence};
        uint32_t *inner = read_words("philox4x32-10", keys, dimensions);
        keys.position = 20000;
        uint32_t *outer = read_words("philox4x32-10", keys, dimensions);

        for (size_t i = 0; i < count; i++) {
            size_t d = (size_t)((state.position + i) % dimensions);
            require(scrambled[i] == plain_scramble(plain[lead + i], inner[d], outer[d]),
                    "word %zu from %" PRIu64, i, state.position);
        }
        free(outer);
        free(inner);
        free(scrambled);
        free(plain);
    }
}
END_TEST

/* Owen's scramble makes each point an independent uniform in its stratum; a shift would not. */
START_TEST(scrambled_points_fill_their_strata_independently)
{
    enum {
        LOG2_POINTS = 8,
        POINTS = 1 << LOG2_POINTS,
        CELLS = 256,
        SEEDS = 400
    };
    size_t counts[CELLS] = {0};

    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct gen_state state = {.seed = seed, .dimensions = 1};
        uint32_t *x = read_words("scrambled-sobol32", state, POINTS), within[POINTS] = {0};
        bool taken[POINTS] = {false};

        for (size_t i = 0; i < POINTS; i++) {
            size_t stratum = x[i] >> (32 - LOG2_POINTS);
            require(!taken[stratum], "seed %" PRIu64 " repeats a stratum", seed);
            taken[stratum] = true;
            within[stratum] = x[i] << LOG2_POINTS >> 28;
        }
        for (size_t i = 0; i < POINTS; i += 2)
            counts[16 * within[i] + within[i + 1]]++;
        free(x);
    }
    assert_even(counts, CELLS, SEEDS * POINTS / 2, "offsets in neighbouring strata");
}
END_TEST

/* A fresh generator jumps from 0, and the words of those are held to the definition above. */
START_TEST(a_jump_from_any_position_lands_on_the_same_words)
{
    for (size_t trial = 0; trial < test_trials(200); trial++) {
        struct gen_state state = {.dimensions = 1 + (uint32_t)test_random_below(40)};
        char text[RNGD_STATE_MAX];
        uint32_t words[50];

        snprintf(text, sizeof text, "engine=sobol32&dimensions=%" PRIu32, state.dimensions);
        rngd_gen *gen = make_gen(text);
        for (size_t jump = 0; jump < 5; jump++) {
            state.position += test_random_below(UINT64_C(2) << test_random_below(28));
            uint32_t *expected = read_words("sobol32", state, COUNT_OF(words));

            ck_assert_ok(rngd_gen_seek(gen, state.position));
            ck_assert_ok(gen_read(gen, words, COUNT_OF(words)));
            require(memcmp(words, expected, sizeof words) == 0, "%s at %" PRIu64, text,
                    state.position);
            state.position += COUNT_OF(words);
            free(expected);
        }
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(the_last_axes_must_make_up_one_point)
{
    static const struct {
        const char *distribution;
        unsigned dimensions;
        rngd_shape shape; /* before a vector's axis of 2 */
        rngd_status status;
    } cases[] = {
        {"uniform", 8, {1, {8192}}, RNGD_OK},
        {"uniform", 8, {2, {1024, 8}}, RNGD_OK},
        {"uniform", 8, {4, {3, 5, 4, 2}}, RNGD_OK},
        {"uniform", 8, {2, {2, 4}}, RNGD_OK},
        {"uniform", 1, {2, {1024, 1}}, RNGD_OK},
        {"uniform", 8, {2, {0, 3}}, RNGD_OK},
        {"uniform", 8, {2, {8, 1024}}, RNGD_ESHAPE},
        {"uniform", 8, {2, {1024, 4}}, RNGD_ESHAPE},
        {"uniform", 8, {3, {8, 3, 4}}, RNGD_ESHAPE},
        {"uniform", 1, {2, {1024, 2}}, RNGD_ESHAPE},
        {"words", 8, {2, {8, 1024}}, RNGD_ESHAPE},
        {"multivariate-normal", 2, {1, {64}}, RNGD_OK},
        {"multivariate-normal", 2, {0, {0}}, RNGD_OK},
        {"multivariate-normal", 8, {2, {64, 4}}, RNGD_OK},
        {"multivariate-normal", 8, {1, {64}}, RNGD_ESHAPE},
        {"multivariate-normal", 1, {1, {64}}, RNGD_ESHAPE},
        {"multivariate-normal", 3, {1, {66}}, RNGD_ESHAPE},
    };
    static const double mean[2] = {0}, cov[4] = {1, 0, 0, 1};
    const rngd_shape list = {1, {2}}, matrix = {2, {2, 2}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const rngd_shape *shapes[8] = {0};
        rngd_shape result = cases[i].shape;
        char state[RNGD_STATE_MAX];
        rngd_sampler *sampler;
        rngd_draw *draw = NULL;

        snprintf(state, sizeof state, "engine=scrambled-sobol32&dimensions=%u",
                 cases[i].dimensions);
        rngd_gen *gen = make_gen(state);
        ck_assert_ok(rngd_sampler_new(&sampler, cases[i].distribution, NULL));
        if (rngd_sampler_set_real(sampler, "cov", cov, 4, NULL) == RNGD_OK) {
            ck_assert_ok(rngd_sampler_set_real(sampler, "mean", mean, 2, NULL));
            shapes[0] = &list;
            shapes[1] = &matrix;
        }
        ck_assert_ok(rngd_sampler_finish_shaped(sampler, shapes, &result, NULL));
        require(rngd_draw_new(&draw, gen, sampler, rngd_shape_count(&result), NULL) ==
                    cases[i].status,
                "case %zu", i);
        rngd_draw_free(draw);
        rngd_sampler_free(sampler);
        rngd_gen_free(gen);
    }
}
END_TEST

START_TEST(the_same_holds_for_a_sampler_with_no_shape)
{
    rngd_sampler *vectors = make_sampler("multivariate-normal mean=0,0 cov=1,0,0,1");
    rngd_sampler *uniform = make_sampler("uniform");
    rngd_gen *narrow = make_gen("engine=sobol32&dimensions=1");
    rngd_part part;
    double out[8];

    rngd_part_init(&part, &(rngd_shape){2, {4, 2}});
    ck_assert_int_eq(rngd_sample(narrow, vectors, out, 8, NULL), RNGD_ESHAPE);
    ck_assert_int_eq(rngd_sample_part(narrow, uniform, &part, out, NULL), RNGD_ESHAPE);
    rngd_gen_free(narrow);
    rngd_sampler_free(uniform);
    rngd_sampler_free(vectors);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("sobol");
    TCase *tests = test_case(suite, "sobol");

    tcase_add_test(tests, all_direction_numbers_are_rocrands);
    tcase_add_test(tests, any_slice_is_the_plain_word_scrambled);
    tcase_add_test(tests, scrambled_points_fill_their_strata_independently);
    tcase_add_test(tests, a_jump_from_any_position_lands_on_the_same_words);
    tcase_add_test(tests, the_last_axes_must_make_up_one_point);
    tcase_add_test(tests, the_same_holds_for_a_sampler_with_no_shape);
    return suite;
}
