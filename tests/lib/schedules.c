/* A schedule only reorders a draw's steps: with none, each draw gives the published bits itself. */
#include "api/backend.h"
#include "core/distribution.h"
#include "lib/fixtures.h"
#include "lib/golden_rows.h"

static size_t rows_checked;

static void check_draw_alone(const struct golden *golden)
{
    rngd_sampler *sampler = make_sampler("%s", golden->sampler);

    if (sampler->method->schedule) {
        require(sampler->method->kernel, "%s has a schedule, but no kernel", golden->sampler);
        drop_schedule(sampler);
        require(golden_hash_with(golden, sampler) == golden->hash,
                "the plain draw of %s differs on %s", golden->sampler, rngd_backend());
        rows_checked++;
    }
    rngd_sampler_free(sampler);
}

/* golden.c holds the schedules to the same rows, and sees to it that every method has some. */
START_TEST(each_draw_gives_what_its_schedule_does)
{
    for (size_t i = 0; backend_at(i); i++) {
        backend_force(backend_at(i));
        for_every_golden(check_draw_alone);
    }
    ck_assert_uint_gt(rows_checked, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("schedules");

    tcase_add_test(test_case(suite, "schedules"), each_draw_gives_what_its_schedule_does);
    return suite;
}
