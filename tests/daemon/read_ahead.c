/* Values come out the same as cores fall idle and get busy again, whatever sizes are asked for. */
#include "draw/vector_buffer.h"

#include "support/suite.h"

#define COUNT 4000000

/* The linker puts these in place of the machine's cores. */
unsigned __wrap_cores_borrow(unsigned most);
void __wrap_cores_give_back(unsigned count, int64_t used);

static int looks;
static atomic_uint lent;

/* One look in three finds no cores, and the others plenty. */
unsigned __wrap_cores_borrow(unsigned most)
{
    unsigned taken = looks++ % 3 ? most : 0;

    lent += taken;
    return taken;
}

void __wrap_cores_give_back(unsigned count, int64_t used)
{
    (void)used;
    lent -= count;
}

static double expected[COUNT], got[COUNT];

START_TEST(reading_ahead_changes_no_value)
{
    struct arena arena = {0};
    atomic_size_t connections = 1;
    struct read_ahead ahead = {.arena = &arena,
                               .on_this_loop = &connections,
                               .most_threads = 2,
                               .size = sizeof(double),
                               .width = 1,
                               .left = COUNT};
    rngd_sampler *sampler;
    rngd_gen *gen;

    ck_assert(!rngd_gen_new(&gen, NULL, 1, 0) && !rngd_uniform_f64(gen, expected, COUNT, 0, 1));
    ck_assert(!rngd_sampler_new(&sampler, "uniform", NULL) && !rngd_sampler_finish(sampler, NULL));
    ck_assert(!rngd_gen_seek(gen, 0) && !rngd_draw_new(&ahead.draw, gen, sampler, COUNT, NULL));
    /* The second turn stops early, as when the client hangs up. */
    while (ahead.left > (_i ? COUNT * 3 / 4 : 0))
        ck_assert(read_ahead_take(&ahead, got + (COUNT - ahead.left),
                                  1 + test_random_below(ahead.left < 50000 ? ahead.left : 50000)));

    read_ahead_stop(&ahead);
    ck_assert(memcmp((void *)got, (void *)expected, (COUNT - ahead.left) * sizeof *got) == 0);
    ck_assert(ahead.ring && lent == 0);
    rngd_draw_free(ahead.draw);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
    arena_release(&arena);
}
END_TEST

START_TEST(vectors_may_be_taken_in_any_pieces)
{
    static const double mean[] = {1, 2, 3}, cov[] = {2, 1, 0, 1, 2, 1, 0, 1, 2};
    const size_t total = COUNT - COUNT % COUNT_OF(mean);
    struct arena arena = {0};
    atomic_size_t connections = 1;
    struct read_ahead ahead = {.arena = &arena,
                               .on_this_loop = &connections,
                               .most_threads = 2,
                               .size = sizeof(double),
                               .width = COUNT_OF(mean),
                               .left = total};
    struct vector_buffer buffer = {0};
    struct problem problem;
    rngd_sampler *sampler;
    rngd_gen *gen;

    ck_assert(!rngd_sampler_new(&sampler, "multivariate-normal", NULL) &&
              !rngd_sampler_set_real(sampler, "mean", mean, COUNT_OF(mean), NULL) &&
              !rngd_sampler_set_real(sampler, "cov", cov, COUNT_OF(cov), NULL) &&
              !rngd_sampler_finish(sampler, NULL));
    ck_assert(!rngd_gen_new(&gen, NULL, 1, 0) && !rngd_sample(gen, sampler, expected, total, NULL));
    ck_assert(!rngd_gen_seek(gen, 0) && !rngd_draw_new(&ahead.draw, gen, sampler, total, NULL));
    ck_assert(vector_buffer_open(&buffer, &ahead, 0, &problem));
    for (size_t done = 0, count; done < total; done += count) {
        count = 1 + test_random_below(total - done < 50000 ? total - done : 50000);
        ck_assert(vector_buffer_take(&buffer, &ahead, got + done, count));
    }

    read_ahead_stop(&ahead);
    ck_assert(memcmp((void *)got, (void *)expected, total * sizeof *got) == 0);
    ck_assert(ahead.ring && lent == 0);
    rngd_draw_free(ahead.draw);
    rngd_sampler_free(sampler);
    rngd_gen_free(gen);
    arena_release(&arena);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("read ahead");
    TCase *tests = test_case(suite, "draws");

    tcase_add_loop_test(tests, reading_ahead_changes_no_value, 0, 2);
    tcase_add_test(tests, vectors_may_be_taken_in_any_pieces);
    return suite;
}
