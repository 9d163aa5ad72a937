/* Values that are vectors: the promises at every width, and the Dirichlet and multinomial. */
#include <inttypes.h>
#include <stdlib.h>

#include "api/backend.h"
#include "core/vector_block.h"
#include "lib/chi_square.h"
#include "lib/fixtures.h"
#include "lib/references.h"

enum kind {
    NORMAL,
    DIRICHLET,
    MULTINOMIAL,
    KINDS
};

/* The parameters of several vectors. */
struct batch {
    enum kind kind;
    size_t width, count;
    double *lists, *matrices;
    int64_t *trials;
};

static struct batch random_batch(enum kind kind, size_t width, size_t count)
{
    struct batch batch = {kind,
                          width,
                          count,
                          calloc(count * width, sizeof(double)),
                          calloc(kind == NORMAL ? count * width * width : 1, sizeof(double)),
                          calloc(count, sizeof(int64_t))};
    const double most = test_random_below(2) ? 1 : 4;

    for (size_t i = 0; i < count * width; i++)
        batch.lists[i] =
            i % width == 0 || test_random_below(8) ? test_random_between(0.01, most) : 0;
    for (size_t i = 0; i < count; i++) {
        const double ridge = (double)test_random_below(2), *list = batch.lists + i * width;

        batch.trials[i] = (int64_t)(exp2(test_random_between(-1, 5)) * (double)width / 2);
        for (size_t j = 0; kind == NORMAL && j < width * width; j++)
            batch.matrices[i * width * width + j] =
                list[j / width] * list[j % width] + (j % (width + 1) ? 0 : ridge);
    }
    return batch;
}

static void free_batch(struct batch batch)
{
    free(batch.lists);
    free(batch.matrices);
    free(batch.trials);
}

/* Of the batch's vectors from `first`, for a result of `rows` by that many. */
static rngd_sampler *sampler_for(const struct batch *batch, size_t first, size_t count, size_t rows,
                                 rngd_dtype dtype)
{
    static const char *const names[][2] = {
        {"multivariate-normal", "mean"}, {"dirichlet", "alpha"}, {"multinomial", "weights"}};
    const size_t width = batch->width;
    const rngd_shape lists = {2, {count, width}}, matrices = {3, {count, width, width}},
                     numbers = {1, {count}};
    const rngd_shape *shapes[] = {&lists, batch->kind == NORMAL ? &matrices : &numbers};
    rngd_shape result = {2, {rows, count}};
    rngd_sampler *sampler;

    ck_assert_ok(rngd_sampler_new(&sampler, names[batch->kind][0], NULL));
    ck_assert_ok(rngd_sampler_set_real(sampler, names[batch->kind][1], batch->lists + first * width,
                                       count * width, NULL));
    if (batch->kind == NORMAL)
        ck_assert_ok(rngd_sampler_set_real(sampler, "cov", batch->matrices + first * width * width,
                                           count * width * width, NULL));
    if (batch->kind == MULTINOMIAL)
        ck_assert_ok(rngd_sampler_set_integer(sampler, "n", batch->trials + first, count, NULL));
    else
        ck_assert_ok(rngd_sampler_set_dtype(sampler, dtype, NULL));
    ck_assert_ok(rngd_sampler_finish_shaped(sampler, shapes, &result, NULL));
    ck_assert(result.rank == 3 && result.axes[2] == width && rngd_sampler_width(sampler) == width);
    return sampler;
}

/* On both sides of a vector register, a panel, a run of a sum, and both sizes of block. */
static const size_t widths[] = {1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 33, 97, 385, 1537, 8193};

START_TEST(each_schedule_gives_what_its_plain_draw_does)
{
    const size_t width = widths[_i / KINDS], lists = width < 100 && test_random_below(2) ? 3 : 1;
    const size_t rows = (width < 100 ? 2000 / width / lists : 0) + 2, count = rows * lists * width;
    const enum kind kind = (enum kind)(_i % KINDS);
    if (kind == NORMAL && width > 400)
        return; /* the plain draw takes each quantile again for each panel */

    const struct batch batch = random_batch(kind, width, lists);
    uint64_t *words = searching_words(count);
    rngd_gen *gen = scripted_gen(words, count);

    backend_force(backend_at(0));
    rngd_sampler *plain = sampler_for(&batch, 0, lists, rows, RNGD_FLOAT64);
    drop_schedule(plain);
    void *expected = draw_values(gen, plain, count);
    for (size_t i = 0; backend_at(i); i++) {
        backend_force(backend_at(i));
        rngd_sampler *sampler = sampler_for(&batch, 0, lists, rows, RNGD_FLOAT64);
        void *got = draw_values(gen, sampler, count);

        ck_assert_msg(memcmp(got, expected, count * 8) == 0, "width %zu on %s", width,
                      rngd_backend());
        free(got);
        rngd_sampler_free(sampler);
    }
    free(expected);
    free(words);
    free_batch(batch);
    rngd_sampler_free(plain);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(each_vector_of_a_threaded_batch_is_what_it_would_be_alone)
{
    const size_t width = _i / KINDS ? 130 : 3, lists = 5, rows = 30000 / width;
    const size_t count = rows * lists * width;
    const struct batch batch = random_batch((enum kind)(_i % KINDS), width, lists);
    rngd_sampler *sampler = sampler_for(&batch, 0, lists, rows, RNGD_FLOAT64);
    rngd_gen *gen = random_gen(), *start, *next;
    uint64_t *whole = calloc(count, sizeof *whole);
    rngd_draw *draw;

    ck_assert_ok(rngd_plan(gen, sampler, 0, count, &start, &next, NULL));
    ck_assert_uint_eq(rngd_gen_position(next) - rngd_gen_position(gen), 2 * count);
    ck_assert_ok(rngd_draw_new(&draw, start, sampler, count, NULL));
    ck_assert_int_eq(rngd_draw_fill_threaded(draw, whole, count - 1, 2), RNGD_EINVAL);
    ck_assert_ok(rngd_draw_fill(draw, whole, width));
    ck_assert_ok(rngd_draw_fill_threaded(draw, whole + width, count - width, 3));
    rngd_draw_free(draw);

    for (size_t trial = 0; trial < 40; trial++) {
        const size_t vector = test_random_below(rows * lists);
        rngd_sampler *alone = sampler_for(&batch, vector % lists, 1, 1, RNGD_FLOAT64);

        rngd_gen_free(start);
        rngd_gen_free(next);
        ck_assert_ok(rngd_plan(gen, alone, vector * width, width, &start, &next, NULL));
        void *one = draw_values(start, alone, width);
        ck_assert_mem_eq(one, whole + vector * width, width * sizeof *whole);
        free(one);
        rngd_sampler_free(alone);
    }
    free(whole);
    free_batch(batch);
    rngd_sampler_free(sampler);
    rngd_gen_free(start);
    rngd_gen_free(next);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(narrow_vectors_are_the_wide_ones_rounded)
{
    const size_t width = 7, count = 500 * width;
    const struct batch batch = random_batch((enum kind)_i, width, 1);
    rngd_gen *gen = random_gen();
    double *x[RNGD_BFLOAT16 + 1];

    for (rngd_dtype dtype = RNGD_FLOAT64; dtype <= RNGD_BFLOAT16; dtype++) {
        const struct float_format *format = dtype_format(dtype);
        rngd_sampler *sampler = sampler_for(&batch, 0, 1, 500, dtype);

        x[dtype] = draw_doubles(gen, sampler, count);
        for (size_t i = 0; i < count; i++)
            require(fabs(x[dtype][i] - x[0][i]) <=
                        fmax(fabs(x[0][i]), format->least_normal) * format->epsilon * 0.501,
                    "%s scalar %zu", rngd_dtype_name(dtype), i);
        rngd_sampler_free(sampler);
    }
    for (size_t i = 0; i < COUNT_OF(x); i++)
        free(x[i]);
    free_batch(batch);
    rngd_gen_free(gen);
}
END_TEST

START_TEST(a_list_may_be_as_long_as_the_limit)
{
    double *weights = calloc(VECTOR_WIDTH_MAX + 1, sizeof *weights);

    weights[0] = 1;
    for (size_t over = 0; over < 2; over++) {
        rngd_sampler *sampler;
        ck_assert_ok(rngd_sampler_new(&sampler, "dirichlet", NULL));
        ck_assert_ok(
            rngd_sampler_set_real(sampler, "alpha", weights, VECTOR_WIDTH_MAX + over, NULL));
        ck_assert_int_eq(rngd_sampler_finish(sampler, NULL), over ? RNGD_ELIMIT : RNGD_OK);
        rngd_sampler_free(sampler);
    }
    free(weights);
}
END_TEST

/* ---- The fit. A sum of some of the scalars is beta, or binomial, with their weights summed */

enum {
    CELLS = 50,
    SAMPLE = 30000
};

static const double lists_of_five[][5] = {
    {0.5, 2, 5, 1, 0}, {0.2, 0.3, 0.9, 0.5, 0.7}, {1, 1, 1, 1, 1}, {0, 3, 30, 300, 0.4}};

static rngd_sampler *sampler_of_five(const char *start, const double *list, double scale)
{
    return make_sampler("%s=%a,%a,%a,%a,%a", start, list[0] * scale, list[1] * scale,
                        list[2] * scale, list[3] * scale, list[4] * scale);
}

static double sum_of(const double *five, unsigned subset)
{
    double sum = 0;

    for (size_t k = 0; k < 5; k++)
        sum += subset >> k & 1 ? five[k] : 0;
    return sum;
}

static const unsigned subsets[] = {2, 8, 6, 9, 20};

START_TEST(sums_of_shares_are_beta)
{
    const double *alpha = lists_of_five[_i];
    rngd_sampler *sampler = sampler_of_five("dirichlet alpha", alpha, 1);
    rngd_gen *gen = random_gen();
    double *x = draw_doubles(gen, sampler, (size_t)5 * SAMPLE);

    for (size_t s = 0; s < COUNT_OF(subsets); s++) {
        size_t counts[CELLS] = {0};
        for (size_t i = 0; i < SAMPLE; i++) {
            double u = beta_cdf(sum_of(x + 5 * i, subsets[s]), sum_of(alpha, subsets[s]),
                                sum_of(alpha, ~subsets[s]));
            counts[(size_t)fmin(u * CELLS, CELLS - 1)]++;
        }
        assert_even(counts, CELLS, SAMPLE, "dirichlet");
    }
    free(x);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}
END_TEST

/* At any scale the means are the shares of alpha. A variance is at most that of a coin. */
START_TEST(shares_sum_to_one_at_any_scale)
{
    static const double scales[] = {DBL_TRUE_MIN, 1e-300, 1e-17, 1e-3, 1e17, DBL_MAX / 4};
    static const double alpha[] = {1, 0, 4, 2, 1};
    rngd_sampler *sampler = sampler_of_five("dirichlet alpha", alpha, scales[_i]);
    rngd_gen *gen = random_gen();
    double *x = draw_doubles(gen, sampler, (size_t)5 * SAMPLE), sums[5] = {0};

    for (size_t i = 0; i < (size_t)5 * SAMPLE; i++) {
        require(x[i] >= 0 && x[i] <= 1, "a share of %g", x[i]);
        require(i % 5 || fabs(sum_of(x + i, ~0U) - 1) <= 3 * DBL_EPSILON, "row %zu", i / 5);
        sums[i % 5] += x[i];
    }
    for (size_t k = 0; k < 5; k++) {
        const double mean = alpha[k] / 8, variance = mean * (1 - mean) / (1 + 8 * scales[_i]);
        ck_assert_double_le(fabs(sums[k] / SAMPLE - mean),
                            5.5 * sqrt(variance / SAMPLE) + 1e-11 * mean);
    }
    free(x);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}
END_TEST

START_TEST(a_long_row_still_has_its_sum)
{
    const size_t width = 300001;
    const struct batch batch = random_batch(_i ? MULTINOMIAL : DIRICHLET, width, 1);
    rngd_sampler *sampler = sampler_for(&batch, 0, 1, 1, RNGD_FLOAT64);
    rngd_gen *gen = random_gen();
    union scalar *x = draw_values(gen, sampler, width);
    int64_t trials = 0, high = 0;
    double low = 0;

    for (size_t k = 0; k < width; k++) {
        require(x[k].integer >= 0 && (batch.lists[k] > 0 || x[k].integer == 0), "scalar %zu", k);
        if (_i) {
            trials += x[k].integer;
        } else {
            high += (int64_t)(x[k].real * 0x1p60);
            low += fmod(x[k].real * 0x1p60, 1);
        }
    }
    if (_i)
        ck_assert_int_eq(trials, batch.trials[0]);
    else
        ck_assert_double_le(fabs((double)(high - (INT64_C(1) << 60)) + low) * 0x1p-60,
                            2 * DBL_EPSILON);
    free(x);
    free_batch(batch);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}
END_TEST

/* A count's step of the CDF, with a uniform place within it, is uniform. */
static double place_of_count(double k, double n, double p)
{
    if (n > 1e9)
        return erfc((n * p - k) / sqrt(2 * n * p * (1 - p))) / 2;
    return test_random_between(k > 0 ? binomial_cdf(k - 1, n, p) : 0, binomial_cdf(k, n, p));
}

START_TEST(sums_of_counts_are_binomial)
{
    static const int64_t trials[] = {1, 3, 45, 400, INT64_C(1) << 53, 20};
    static const double scales[] = {1, 1, 1e307, 1, 1, DBL_TRUE_MIN};
    static const double weights[] = {0, 3, 1, 17, 8};
    const size_t vectors = SAMPLE / 3;
    char start[64];

    snprintf(start, sizeof start, "multinomial n=%" PRId64 " weights", trials[_i]);
    rngd_sampler *sampler = sampler_of_five(start, weights, scales[_i]);
    rngd_gen *gen = random_gen();
    int64_t *k = draw_values(gen, sampler, 5 * vectors);

    for (size_t s = 0; s < COUNT_OF(subsets); s++) {
        const double p = sum_of(weights, subsets[s]) / sum_of(weights, ~0U);
        size_t counts[CELLS] = {0};

        for (const int64_t *row = k; row < k + 5 * vectors; row += 5) {
            const double five[] = {0, (double)row[1], (double)row[2], (double)row[3],
                                   (double)row[4]};
            require(row[0] == 0 && row[1] + row[2] + row[3] + row[4] == trials[_i], "a wrong sum");
            double u = place_of_count(sum_of(five, subsets[s]), (double)trials[_i], p);
            counts[(size_t)fmin(u * CELLS, CELLS - 1)]++;
        }
        assert_even(counts, CELLS, vectors, "multinomial");
    }
    free(k);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}
END_TEST

START_TEST(a_tiny_weight_gets_its_due_wherever_it_stands)
{
    double weights[] = {1e-17, 1e-17, 1e-17, 1e-17, 1e-17};
    const double expected = 0x1p53 * 1e-17 * SAMPLE;

    weights[_i] = 1;
    rngd_sampler *sampler = sampler_of_five("multinomial n=9007199254740992 weights", weights, 1);
    rngd_gen *gen = random_gen();
    int64_t *k = draw_values(gen, sampler, (size_t)5 * SAMPLE);
    double sums[5] = {0};

    for (size_t i = 0; i < (size_t)5 * SAMPLE; i++)
        sums[i % 5] += (double)k[i];
    for (int j = 0; j < 5; j++)
        ck_assert(j == _i || fabs(sums[j] - expected) < 5.5 * sqrt(expected));
    free(k);
    rngd_gen_free(gen);
    rngd_sampler_free(sampler);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("vectors");
    TCase *tests = test_case(suite, "vectors");

    tcase_add_loop_test(tests, each_schedule_gives_what_its_plain_draw_does, 0,
                        KINDS * COUNT_OF(widths));
    tcase_add_loop_test(tests, each_vector_of_a_threaded_batch_is_what_it_would_be_alone, 0,
                        2 * KINDS);
    tcase_add_loop_test(tests, narrow_vectors_are_the_wide_ones_rounded, NORMAL, MULTINOMIAL);
    tcase_add_test(tests, a_list_may_be_as_long_as_the_limit);
    tcase_add_loop_test(tests, sums_of_shares_are_beta, 0, COUNT_OF(lists_of_five));
    tcase_add_loop_test(tests, shares_sum_to_one_at_any_scale, 0, 6);
    tcase_add_loop_test(tests, a_long_row_still_has_its_sum, 0, 2);
    tcase_add_loop_test(tests, sums_of_counts_are_binomial, 0, 6);
    tcase_add_loop_test(tests, a_tiny_weight_gets_its_due_wherever_it_stands, 0, 5);
    return suite;
}
