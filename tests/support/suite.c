#include "support/suite.h"

#include <limits.h>
#include <stdlib.h>

static uint64_t random_state = 1;

TCase *test_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 600);
    suite_add_tcase(suite, tests);
    return tests;
}

FILE *test_open_data(const char *name)
{
    const char *source = getenv("RNGD_SOURCE");
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/tests/data/%s", source ? source : ".", name);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s; RNGD_SOURCE should name the source folder", path);
    return file;
}

size_t test_trials(size_t usual)
{
    const char *scale = getenv("RNGD_TEST_SCALE");
    double trials = (double)usual * (scale ? strtod(scale, NULL) : 1.0);
    return trials >= 1 ? (size_t)trials : 1;
}

/* SplitMix64, by Steele, Lea and Flood. */
uint64_t test_random(void)
{
    uint64_t z = random_state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

uint64_t test_random_below(uint64_t bound)
{
    return test_random() % bound;
}

double test_random_between(double low, double high)
{
    return low + (high - low) * ((double)(test_random() >> 11) * 0x1p-53);
}

int main(void)
{
    const char *seed = getenv("RNGD_TEST_SEED");
    if (seed)
        random_state = strtoull(seed, NULL, 10);

    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    bool failed = srunner_ntests_failed(runner) > 0 || srunner_ntests_run(runner) == 0;
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
