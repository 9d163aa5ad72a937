/* Fails the 1st, 2nd, ... nth I/O of a run, then cuts the power, until a run meets no fault. */
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "daemon/errands.h"
#include "daemon/faulty_disk.h"
#include "daemon/scratch.h"
#include "support/suite.h"

#define DRAWS 4

static const char *const keys[DRAWS] = {"0", "1", "2", "3"};

static void install_store(const char *source, const char *folder)
{
    char block[4096], path[PATH_MAX];

    remove_tree(folder);
    ck_assert_int_eq(mkdir(folder, 0700), 0);
    snprintf(path, sizeof path, "%s/store.sqlite", folder);
    FILE *from = fopen(source, "rb"), *to = fopen(path, "wb");
    ck_assert(from && to);
    for (size_t length; (length = fread(block, 1, sizeof block, from));)
        fwrite(block, 1, length, to);
    fclose(from);
    fclose(to);
}

static void start_afresh(struct disk_fault fault)
{
    remove_tree("state");
    struct transaction store = transaction_on(db_open_folder("state", DB_SERVE));
    ck_assert_int_eq(run_errand(&store, errand(OPERATION_CREATE, "a")), PROBLEM_NONE);
    db_close(store.db);
    install_store("state/store.sqlite", "platter");
    faulty_disk_attach();
    disk_fault = fault;
}

/* Notes where each acknowledged draw began, or UINT64_MAX. */
static void draw_until_the_cut(uint64_t starts[DRAWS])
{
    struct db *db = db_open_folder("state", DB_SERVE);
    uint64_t acknowledged = 0, unknown = 0;

    for (size_t i = 0; i < DRAWS; i++) {
        struct errand draw = draw_errand("a", 1, keys[i]);
        starts[i] = UINT64_MAX;
        if (!db)
            continue;

        struct transaction store = transaction_on(db);
        if (run_errands(&store, &draw, 1)) {
            /* Only a commit whose outcome was unknown may skip values. */
            ck_assert_uint_ge(draw.start, acknowledged);
            ck_assert_uint_le(draw.start, acknowledged + unknown);
            starts[i] = draw.start;
            acknowledged = draw.start + 1;
        } else if (draw.problem.code == PROBLEM_OUTCOME_UNKNOWN) {
            ck_assert(!disk_fault.full);
            unknown++;
        } else {
            ck_assert_int_eq(draw.problem.code, PROBLEM_STORE_UNAVAILABLE);
        }
    }
    if (disk_fault.lying) /* it has no time for a clean close */
        disk_fault.struck = disk_fault.lasting = true;
    db_close(db);
    faulty_disk_cut_power();
}

/* Whether retrying every draw gives the acknowledged ones again, and tiles the sequence. */
static bool platter_keeps(const uint64_t starts[DRAWS])
{
    struct db *db = db_open_folder("platter", DB_SERVE);
    unsigned seen = 0;
    bool kept = db != NULL;

    for (size_t i = 0; kept && i < DRAWS; i++) {
        struct transaction store = transaction_on(db);
        struct errand draw = draw_errand("a", 1, keys[i]);
        kept = run_errands(&store, &draw, 1) && draw.start < DRAWS &&
               (starts[i] == UINT64_MAX || (draw.operation.replayed && draw.start == starts[i]));
        seen |= kept ? 1U << draw.start : 0;
    }
    db_close(db);
    return kept && seen == (1U << DRAWS) - 1;
}

START_TEST(no_fault_repeats_or_loses_a_value)
{
    uint64_t starts[DRAWS];
    long nth = 0;

    do {
        start_afresh((struct disk_fault){.countdown = nth, .lasting = _i & 1, .full = _i & 2});
        draw_until_the_cut(starts);
        ck_assert_msg(platter_keeps(starts), "after a fault at I/O %ld", nth);
        nth++;
    } while (disk_fault.struck);
    ck_assert_int_gt(nth, 2 * DRAWS);
    ck_assert_uint_eq(starts[DRAWS - 1], DRAWS - 1);
}
END_TEST

START_TEST(no_fault_in_a_migration_loses_a_stream)
{
    char old[PATH_MAX];
    long nth = 0;

    snprintf(old, sizeof old, "%s/tests/data/stores/v1.sqlite", getenv("RNGD_SOURCE"));
    do {
        install_store(old, "state");
        install_store(old, "platter");
        faulty_disk_attach();
        disk_fault = (struct disk_fault){.countdown = nth++, .lasting = true, .full = _i};
        db_close(db_open_folder("state", DB_SERVE));
        faulty_disk_cut_power();

        struct transaction store = transaction_on(db_open_folder("platter", DB_SERVE));
        ck_assert_uint_eq(position_of(&store, "plain"), 7);
        ck_assert_uint_eq(position_of(&store, "far"), UINT64_C(18446744073709551000));
        db_close(store.db);
    } while (disk_fault.struck);
    ck_assert_int_gt(nth, 10);
}
END_TEST

/* The control: without real syncs, the same check must fail. */
START_TEST(a_disk_that_lies_is_caught)
{
    uint64_t starts[DRAWS];
    int losses = 0;

    for (int trial = 0; trial < 5; trial++) {
        start_afresh((struct disk_fault){.countdown = -1, .lying = true});
        draw_until_the_cut(starts);
        losses += !platter_keeps(starts);
    }
    ck_assert_int_gt(losses, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("disk faults");
    TCase *tests = test_case(suite, "sqlite");

    tcase_add_checked_fixture(tests, scratch_enter, scratch_leave);
    tcase_add_loop_test(tests, no_fault_repeats_or_loses_a_value, 0, 4);
    tcase_add_loop_test(tests, no_fault_in_a_migration_loses_a_stream, 0, 2);
    tcase_add_test(tests, a_disk_that_lies_is_caught);
    return suite;
}
