/* The five formats, read in pieces of any size, and read back by the request parsers. */
#include "codec/out/encoder.h"

#include <stdlib.h>

#include "codec/in/field_value.h"
#include "codec/in/npy.h"
#include "support/suite.h"

#define ROOM (1 << 20)

static void assert_same_shape(const rngd_shape *a, const rngd_shape *b)
{
    char these[RNGD_SHAPE_TEXT_MAX], those[RNGD_SHAPE_TEXT_MAX];
    ck_assert_str_eq(rngd_shape_format(a, these), rngd_shape_format(b, those));
}

static struct arena arena;
static struct problem problem;

static void release(void)
{
    arena_release(&arena);
}

/* Gives 0, 1, 2, ... */
static bool count_up(void *context, void *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((int64_t *)out)[i] = (*(int64_t *)context)++;
    return true;
}

static struct span encode(enum format format, rngd_shape shape, size_t largest_piece)
{
    int64_t next = 0;
    struct values values = {.format = format,
                            .dtype = RNGD_INT64,
                            .shape = shape,
                            .json_members = span_of(""),
                            .source = count_up,
                            .context = &next};
    struct encoder *encoder = encoder_new(&values, &arena, &problem);
    char *out = arena_alloc(&arena, ROOM, &problem);
    size_t length = 0;
    uint64_t promised;
    bool exact = encoder_length(encoder, &promised);

    for (ssize_t got;
         (got = encoder_read(encoder, out + length, 1 + test_random_below(largest_piece)));)
        length += (size_t)got;
    out[length] = '\0';
    ck_assert_uint_le(length, encoder_longest(shape_weight(&shape)));
    ck_assert(!exact || length == promised);
    return (struct span){out, length};
}

START_TEST(text_formats_follow_the_shape)
{
    const rngd_shape list = {1, {3}}, cube = {3, {2, 1, 2}};

    ck_assert_str_eq(encode(FORMAT_JSON, list, 99).at, "{\"values\":[0,1,2]}\n");
    ck_assert_str_eq(encode(FORMAT_JSON, cube, 99).at, "{\"values\":[[[0,1]],[[2,3]]]}\n");
    ck_assert_str_eq(encode(FORMAT_CSV, list, 99).at, "0\n1\n2\n");
    ck_assert_str_eq(encode(FORMAT_CSV, cube, 99).at, "0,1\n2,3\n");
    ck_assert_str_eq(encode(FORMAT_TEXT, cube, 99).at, "0 1\n2 3\n");
}
END_TEST

START_TEST(empty_axes_keep_their_nesting)
{
    ck_assert_str_eq(encode(FORMAT_JSON, (rngd_shape){1, {0}}, 9).at, "{\"values\":[]}\n");
    ck_assert_str_eq(encode(FORMAT_JSON, (rngd_shape){3, {2, 0, 5}}, 9).at,
                     "{\"values\":[[],[]]}\n");
    ck_assert_str_eq(encode(FORMAT_JSON, (rngd_shape){3, {0, 2, 0}}, 9).at, "{\"values\":[]}\n");
    ck_assert_str_eq(encode(FORMAT_TEXT, (rngd_shape){2, {2, 0}}, 9).at, "");
}
END_TEST

static rngd_shape random_shape(void)
{
    rngd_shape shape = {.rank = 1 + test_random_below(AXES_MAX)};

    for (size_t i = 0; i < shape.rank; i++)
        shape.axes[i] =
            1 + test_random_below(5000 / shape_weight(&shape) >> test_random_below(8) | 1);
    shape.axes[0] += rngd_shape_count(&shape) == 1;
    return shape;
}

START_TEST(pieces_do_not_matter)
{
    for (size_t trial = test_trials(100); trial > 0; trial--) {
        rngd_shape shape = random_shape();
        enum format format = (enum format)test_random_below(FORMATS);
        struct span whole = encode(format, shape, ROOM / 2), pieces = encode(format, shape, 150);
        ck_assert_uint_eq(pieces.length, whole.length);
        ck_assert_mem_eq(pieces.at, whole.at, whole.length);
        release();
    }
}
END_TEST

START_TEST(replies_can_be_sent_back)
{
    for (size_t trial = test_trials(100); trial > 0; trial--) {
        rngd_shape shape = random_shape();
        struct span json = encode(FORMAT_JSON, shape, 999);
        struct fields fields;
        struct numbers numbers;
        struct npy npy;
        double last;

        fields_init(&fields, &arena, &problem);
        ck_assert(fields_parse_body(&fields, (char *)json.at, json.length));
        ck_assert(field_integers(&fields, fields_find(&fields, "values"), false, &numbers));
        assert_same_shape(&numbers.shape, &shape);
        ck_assert_int_eq(numbers.integers[numbers.count - 1],
                         (int64_t)rngd_shape_count(&shape) - 1);

        ck_assert(npy_parse(encode(FORMAT_NPY, shape, 999), "x", &npy, &problem));
        assert_same_shape(&npy.shape, &shape);
        npy_read(&npy, numbers.count - 1, 1, &last);
        ck_assert_double_eq(last, (double)numbers.count - 1);
        release();
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("encoder");
    TCase *tests = test_case(suite, "formats");

    tcase_add_checked_fixture(tests, NULL, release);
    tcase_add_test(tests, text_formats_follow_the_shape);
    tcase_add_test(tests, empty_axes_keep_their_nesting);
    tcase_add_test(tests, pieces_do_not_matter);
    tcase_add_test(tests, replies_can_be_sent_back);
    return suite;
}
