/* Positions and indices: the cursor, blocks of scattered values, and slices. */
#include <stdlib.h>
#include <string.h>

#include "api/backend.h"
#include "core/block.h"
#include "lib/fixtures.h"
#include "lib/golden_rows.h"

START_TEST(a_cursor_follows_its_strides)
{
    static int64_t numbers[1000];
    union scalar got[200];

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = (int64_t)i;
    for (size_t trial = 0; trial < test_trials(3000); trial++) {
        struct cursor_axis axes[4];
        struct cursor cursor;
        size_t rank = test_random_below(COUNT_OF(axes) + 1),
               count = test_random_below(COUNT_OF(got));
        uint64_t first = test_random() >> 1;

        cursor_init(&cursor, numbers);
        for (size_t k = 0; k < rank; k++) {
            axes[k].length = 1 + test_random_below(7);
            axes[k].stride = test_random_below(trial % 2 ? 2 : 30);
            cursor_add_axis(&cursor, axes[k].length, axes[k].stride);
        }
        cursor_read(&cursor, first, got, count);
        for (size_t i = 0; i < count; i++) {
            uint64_t rest = first + i, offset = 0;
            for (size_t k = 0; k < rank; rest /= axes[k++].length)
                offset += rest % axes[k].length * axes[k].stride;
            require(got[i].integer == (int64_t)offset, "trial %zu, element %zu", trial, i);
        }
    }
}
END_TEST

/* ---- Parts of a draw */

enum {
    WHOLE = 3000,
    PICKS = 100
};

static size_t rows_checked;

/* Picks values from all over a draw, as a gather by ID would, and makes them as one block. */
static void check_scattered(const struct golden *golden)
{
    rngd_sampler *sampler = make_sampler("%s", golden->sampler);
    const struct method *method = sampler->method;
    if (gives_vectors(sampler) || method->flags & METHOD_IN_ORDER || !method->kernel ||
        method->workspace_size || strstr(golden->sampler, "diag")) {
        rngd_sampler_free(sampler);
        return;
    }

    static union column columns[COLUMNS_MAX];
    uint64_t *words = searching_words(WHOLE), got[PICKS];
    uint64_t b[BLOCK_VALUES], positions[BLOCK_VALUES], indices[BLOCK_VALUES];
    uint32_t w[BLOCK_VALUES];
    rngd_gen *gen = scripted_gen(words, WHOLE);
    const uint64_t start = WHOLE * (test_random() >> 16);
    const size_t size = rngd_dtype_size(sampler->dtype);
    const bool takes_64_bits = size == sizeof *b || method->flags & METHOD_TAKES_64_BITS;

    ck_assert_ok(rngd_gen_seek(gen, start));
    char *whole = draw_values(gen, sampler, WHOLE);
    for (size_t i = 0; i < BLOCK_VALUES; i++) {
        indices[i] = test_random_below(WHOLE);
        positions[i] = start + indices[i];
        b[i] = words[indices[i]];
        w[i] = (uint32_t)(b[i] >> 32);
    }
    const struct block block = {
        .sampler = sampler,
        .count = PICKS,
        .b = takes_64_bits ? b : NULL,
        .w = takes_64_bits ? NULL : w,
        .positions.listed = positions,
        .indices.listed = indices,
        .columns = sampler->varies ? columns : NULL,
    };
    block_fill_columns(columns, &block);
    block_run(got, &block);
    for (size_t i = 0; i < PICKS; i++)
        require(memcmp((char *)got + i * size, whole + indices[i] * size, size) == 0,
                "%s on %s: pick %zu", golden->sampler, rngd_backend(), i);

    rows_checked++;
    free(whole);
    free(words);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}

START_TEST(a_block_may_hold_values_from_anywhere)
{
    for (size_t i = 0; backend_at(i); i++) {
        backend_force(backend_at(i));
        for_each_golden_in("golden-draws.tsv", check_scattered);
    }
    ck_assert_uint_gt(rows_checked, 0);
}
END_TEST

START_TEST(a_slice_goes_on_through_arrays_and_a_skip_starts_them_again)
{
    enum {
        SKIP = 1000
    };
    rngd_sampler *sampler = make_sampler("uniform min=1,2,3,4,5,6,7 max=9");
    rngd_sampler *marked = make_sampler("uniform min=1,2,3,4,5,6,7 max=9 diag_num=90 diag_step=30");
    rngd_gen *gen = random_gen(), *start, *next;
    double *whole = draw_values(gen, marked, WHOLE), slice[WHOLE - SKIP];

    ck_assert_ok(rngd_plan(gen, sampler, SKIP, WHOLE - SKIP, &start, &next, NULL));
    double *skipped = draw_values(start, sampler, WHOLE - SKIP);
    for (size_t i = 0; i < WHOLE - SKIP; i++)
        require(skipped[i] >= (double)(1 + i % 7), "value %zu after the skip is %g", i, skipped[i]);

    rngd_draw draw = {.gen = start, .sampler = marked, .count = WHOLE - SKIP, .first_index = SKIP};
    ck_assert_ok(rngd_draw_fill(&draw, slice, WHOLE - SKIP));
    ck_assert_mem_eq(slice, whole + SKIP, sizeof slice);

    free(skipped);
    free(whole);
    rngd_gen_free(next);
    rngd_gen_free(start);
    rngd_gen_free(gen);
    rngd_sampler_free(marked);
    rngd_sampler_free(sampler);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("blocks");
    TCase *tests = test_case(suite, "blocks");

    tcase_add_test(tests, a_cursor_follows_its_strides);
    tcase_add_test(tests, a_block_may_hold_values_from_anywhere);
    tcase_add_test(tests, a_slice_goes_on_through_arrays_and_a_skip_starts_them_again);
    return suite;
}
