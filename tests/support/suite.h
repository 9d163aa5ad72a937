/* What every Check program shares: main(), data files and seeded test inputs. */
#ifndef RNGD_TESTS_SUITE_H
#define RNGD_TESTS_SUITE_H

#include <check.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Two arrays as the arguments of any special function. */
#define IN_TURN(x, y)          \
    {                          \
        x, y, x, y, x, y, x, y \
    }

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* As ck_assert_msg, for hot loops: Check's assertions write to a pipe even when they hold. */
#define require(condition, ...)        \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

/* Each program defines this. */
Suite *test_suite(void);

/* Adds an empty case to a suite, with a time-out that allows for emulators and sanitizers. */
TCase *test_case(Suite *suite, const char *name);

/* Opens a file under tests/data, or fails the test. */
FILE *test_open_data(const char *name);

/* How many random trials to run: `usual`, times RNGD_TEST_SCALE if that is set, and at least 1. */
size_t test_trials(size_t usual);

/* Inputs for property tests, independent of librngd. RNGD_TEST_SEED chooses another sequence. */
uint64_t test_random(void);
uint64_t test_random_below(uint64_t bound);
double test_random_between(double low, double high);

#endif
