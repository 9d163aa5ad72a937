#include "store/db/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"

static const char *parent_of(const char *path, char buffer[PATH_MAX])
{
    text_copy(buffer, PATH_MAX, path);
    return dirname(buffer);
}

static bool sync_parent(const char *path)
{
    char buffer[PATH_MAX];
    int parent = open(parent_of(path, buffer), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    /* A parent that we may write to but not read cannot be synced. */
    if (parent < 0)
        return true;
    bool synced = fsync(parent) == 0 || errno == EINVAL ||
                  log_failure("cannot sync the folder that holds %s: %m", path);
    close(parent);
    return synced;
}

bool make_folder(const char *path)
{
    char buffer[PATH_MAX];

    if (access(path, F_OK) == 0)
        return true;
    if (errno == ENOENT && strcmp(parent_of(path, buffer), path) != 0 &&
        !make_folder(parent_of(path, buffer)))
        return false;
    if (mkdir(path, 0700) != 0 && errno != EEXIST)
        return log_failure("cannot create the folder %s: %m", path);
    return sync_parent(path);
}

bool draft_create(const char *path, char draft[PATH_MAX])
{
    snprintf(draft, PATH_MAX, "%s.draft-XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return log_failure("cannot create %s: %m", path);

    /* Under sudo, the file must stay usable by the service that owns the folder. */
    char buffer[PATH_MAX];
    struct stat folder;
    if (geteuid() == 0 && stat(parent_of(path, buffer), &folder) == 0 &&
        fchown(file, folder.st_uid, folder.st_gid) != 0)
        log_line(LOG_WARNING, "cannot give %s to its folder's owner: %m", path);
    close(file);
    return true;
}

bool draft_publish(const char *draft, const char *path, bool replace)
{
    int result = renameat2(AT_FDCWD, draft, AT_FDCWD, path, replace ? 0 : RENAME_NOREPLACE);

    if (result != 0 && errno == EINVAL) /* a file system without RENAME_NOREPLACE */
        result = link(draft, path);
    bool published =
        result == 0 || (errno == EEXIST && !replace) || log_failure("cannot write %s: %m", path);
    unlink(draft);
    return published && sync_parent(path);
}
