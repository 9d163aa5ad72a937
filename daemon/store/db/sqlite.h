/* A connection to one SQLite file, as sqlite_open.c sets it up. */
#ifndef RNGD_SQLITE_H
#define RNGD_SQLITE_H

#include <limits.h>
#include <sqlite3.h>
#include <sys/types.h>

#include "store/db/db.h"

struct sqlite_db {
    struct db db;
    sqlite3 *handle;
    sqlite3_stmt *statements[SQL_STATEMENTS];
    int failure; /* the result code behind db.error */

    /* The rest is for a store, and not for a backup. */
    int folder_lock, witness; /* -1 if there is none */
    sqlite3_stmt *count_commit;
    int64_t changes_at_begin;

    /* The file and its log. They can still be written once deleted, but to no purpose. */
    size_t file_count;
    struct {
        char path[PATH_MAX];
        ino_t inode;
    } files[2];
};

/* NULL if memory ran out. Any other failure is recorded in the connection. */
struct sqlite_db *sqlite_connect(const char *path, int mode, int wait_ms);

/* Records a result code that is a failure, and returns whether it was not. */
bool sqlite_check(struct sqlite_db *self, int result);

/* Runs one or more statements, unless the connection has failed. Returns whether it has not. */
bool sqlite_run(struct sqlite_db *self, const char *script, db_row_reader *read, void *context);

/* Prepares every statement, which checks the schema. */
void sqlite_prepare_all(struct sqlite_db *self);

/* From now on, a commit fails unless this file is still there. */
void sqlite_watch(struct sqlite_db *self, const char *path);

#endif
