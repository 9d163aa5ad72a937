#include "daemon/scratch.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/suite.h"

static char folder[256];

void scratch_enter(void)
{
    const char *base = getenv("TMPDIR");

    snprintf(folder, sizeof folder, "%s/rngd-test-XXXXXX", base ? base : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void scratch_leave(void)
{
    ck_assert_int_eq(chdir("/"), 0);
    remove_tree(folder);
}
