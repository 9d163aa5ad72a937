#include "store/db/witness.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/log.h"
#include "store/db/files.h"

struct record {
    int64_t commits, complement;
};

int64_t witness_read(const char *path)
{
    struct record record;
    int file = open(path, O_RDONLY | O_CLOEXEC);

    if (file < 0)
        return 0;
    bool whole = read(file, &record, sizeof record) == sizeof record;
    close(file);
    return whole && record.commits == ~record.complement ? record.commits : 0;
}

int witness_open(const char *path)
{
    char draft[PATH_MAX];

    if (access(path, F_OK) != 0 && draft_create(path, draft))
        draft_publish(draft, path, false);

    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        log_line(LOG_WARNING, "cannot write %s, so lost commits would go unnoticed: %m", path);
    return file;
}

void witness_write(int file, int64_t commits)
{
    struct record record = {commits, ~commits};
    ssize_t written = pwrite(file, &record, sizeof record, 0);

    (void)written; /* a failure only makes the copy lag */
}
