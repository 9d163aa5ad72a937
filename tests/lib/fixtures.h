/* What the library's tests share: draws described as text, and engines that give chosen words. */
#ifndef RNGD_TESTS_LIB_FIXTURES_H
#define RNGD_TESTS_LIB_FIXTURES_H

#include "rngd.h"
#include "support/suite.h"

#define ck_assert_ok(call) ck_assert_int_eq(call, RNGD_OK)

/*
 * Makes a finished sampler from text such as "normal dtype=float32 mean=1,2,3". Its arrays stay
 * valid for the next few dozen calls. make_sampler() fails the test on a refusal.
 */
rngd_status try_sampler(rngd_sampler **sampler, const char *text, rngd_error **error);
rngd_sampler *make_sampler(const char *format, ...) __attribute__((format(printf, 1, 2)));

rngd_gen *make_gen(const char *state);

/* A default generator with a random seed, subsequence and position. */
rngd_gen *random_gen(void);

/* A generator of 64-bit words that repeats `words`, which it borrows. One exists at a time. */
rngd_gen *scripted_gen(const uint64_t *words, size_t count);

/* The same, posing as another engine, for methods that work on that one only. */
rngd_gen *scripted_gen_as(const rngd_engine *model, const uint64_t *words, size_t count);

/* Words for scripted_gen(): the extremes, and then ones at every scale of both tails. */
uint64_t *searching_words(size_t count);

/* The most scalars, up to `count`, that make whole values. */
size_t whole_values(const rngd_sampler *sampler, size_t count);

/* These draw into a new array, and leave gen where it was. */
void *draw_values(const rngd_gen *gen, const rngd_sampler *sampler, size_t count);
double *draw_doubles(const rngd_gen *gen, const rngd_sampler *sampler, size_t count);

/* Gives `check` each line of a file under tests/data, but for comments. */
void check_rows_on_every_back_end(const char *name, void (*check)(char *row));

/* Forces each back end in turn, as the trials go by. */
void alternate_back_ends(size_t trial);

/* Makes a finished sampler draw one value after another. One exists at a time. */
void drop_schedule(rngd_sampler *sampler);

/* An unfinished sampler of a distribution that is not in the catalogue. */
rngd_sampler *sampler_of(const rngd_distribution *distribution);

#endif
