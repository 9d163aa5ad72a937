#include "daemon/faulty_disk.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/suite.h"

struct disk_fault disk_fault;

/* A length of -1 truncates the file at the offset. */
struct unsynced {
    struct unsynced *next;
    sqlite3_int64 offset;
    int length;
    char bytes[];
};

static struct shadow {
    const char *path;
    struct unsynced *writes;
} shadows[2] = {{.path = "platter/store.sqlite"}, {.path = "platter/store.sqlite-wal"}};

static sqlite3_vfs *real_vfs, faulty_vfs;
static sqlite3_io_methods real_methods[2], faulty_methods[2];

static size_t index_of(const sqlite3_file *file)
{
    return file->pMethods == &faulty_methods[1];
}

static bool strikes(bool is_write)
{
    if (disk_fault.full && !is_write)
        return false;
    if (disk_fault.struck)
        return disk_fault.lasting;
    disk_fault.struck = disk_fault.countdown-- == 0;
    return disk_fault.struck;
}

static void remember(struct shadow *shadow, const void *bytes, int length, sqlite3_int64 offset)
{
    size_t size = length > 0 ? (size_t)length : 0;
    struct unsynced *write = malloc(sizeof *write + size), **end = &shadow->writes;

    ck_assert_ptr_nonnull(write);
    *write = (struct unsynced){.offset = offset, .length = length};
    memcpy(write->bytes, bytes, size);
    while (*end)
        end = &(*end)->next;
    *end = write;
}

static void settle(struct shadow *shadow, bool all)
{
    int fd = open(shadow->path, O_WRONLY | O_CREAT, 0600);

    for (struct unsynced *write; (write = shadow->writes); free(write)) {
        shadow->writes = write->next;
        if (!all && test_random_below(3) == 0)
            continue;
        if (write->length < 0)
            ck_assert_int_eq(ftruncate(fd, write->offset), 0);
        else
            ck_assert_int_eq(pwrite(fd, write->bytes, (size_t)write->length, write->offset),
                             write->length);
    }
    close(fd);
}

static int faulty_read(sqlite3_file *file, void *bytes, int length, sqlite3_int64 offset)
{
    return strikes(false) ? SQLITE_IOERR_READ
                          : real_methods[index_of(file)].xRead(file, bytes, length, offset);
}

static int faulty_write(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset)
{
    if (strikes(true))
        return disk_fault.full ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    remember(&shadows[index_of(file)], bytes, length, offset);
    return real_methods[index_of(file)].xWrite(file, bytes, length, offset);
}

static int faulty_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    if (strikes(false))
        return SQLITE_IOERR_TRUNCATE;
    remember(&shadows[index_of(file)], "", -1, size);
    return real_methods[index_of(file)].xTruncate(file, size);
}

static int faulty_sync(sqlite3_file *file, int flags)
{
    (void)flags;
    if (strikes(false))
        return SQLITE_IOERR_FSYNC;
    if (!disk_fault.lying)
        settle(&shadows[index_of(file)], true);
    return SQLITE_OK;
}

static int faulty_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *used)
{
    int result = real_vfs->xOpen(real_vfs, name, file, flags, used);
    size_t i = (flags & SQLITE_OPEN_WAL) != 0;

    (void)vfs;
    if (result == SQLITE_OK && flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)) {
        real_methods[i] = faulty_methods[i] = *file->pMethods;
        faulty_methods[i].xRead = faulty_read;
        faulty_methods[i].xWrite = faulty_write;
        faulty_methods[i].xTruncate = faulty_truncate;
        faulty_methods[i].xSync = faulty_sync;
        file->pMethods = &faulty_methods[i];
    }
    return result;
}

static int faulty_delete(sqlite3_vfs *vfs, const char *name, int sync)
{
    (void)vfs;
    if (strstr(name, "-wal"))
        remember(&shadows[1], "", -1, 0);
    return real_vfs->xDelete(real_vfs, name, sync);
}

void faulty_disk_attach(void)
{
    real_vfs = sqlite3_vfs_find(NULL);
    faulty_vfs = *real_vfs;
    faulty_vfs.zName = "faulty";
    faulty_vfs.xOpen = faulty_open;
    faulty_vfs.xDelete = faulty_delete;
    ck_assert_int_eq(sqlite3_vfs_register(&faulty_vfs, true), SQLITE_OK);
}

void faulty_disk_cut_power(void)
{
    sqlite3_vfs_register(real_vfs, true);
    sqlite3_vfs_unregister(&faulty_vfs);
    for (size_t i = 0; i < COUNT_OF(shadows); i++)
        settle(&shadows[i], false);
}
