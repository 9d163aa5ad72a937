/* The embedded store's driver. */
#include "store/db/sqlite.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "store/db/witness.h"

bool sqlite_check(struct sqlite_db *self, int result)
{
    if (result == SQLITE_OK || result == SQLITE_DONE || result == SQLITE_ROW)
        return true;

    int cause = (result & 0xFF) == SQLITE_IOERR ? sqlite3_system_errno(self->handle) : 0;
    if (!self->db.failed)
        self->failure = result;
    db_fail(&self->db, "%s%s%s", sqlite3_errmsg(self->handle), cause ? ": " : "",
            cause ? strerror(cause) : "");
    return false;
}

static sqlite3_stmt *prepare_once(struct sqlite_db *self, sqlite3_stmt **kept, const char *sql)
{
    char text[1024];

    if (!*kept) {
        /* SQLite would number $n by where it first appears; ?n means what it says. */
        COPY_STRING(text, sql);
        for (char *at = text; (at = strchr(at, '$'));)
            *at = '?';
        sqlite_check(self, sqlite3_prepare_v3(self->handle, text, -1, SQLITE_PREPARE_PERSISTENT,
                                              kept, NULL));
    }
    return *kept;
}

void sqlite_prepare_all(struct sqlite_db *self)
{
    for (enum sql sql = 0; sql < SQL_STATEMENTS && !self->db.failed; sql++)
        prepare_once(self, &self->statements[sql], sql_statements[sql].text);
}

static bool deliver_row(struct sqlite_db *self, sqlite3_stmt *statement, db_row_reader *read,
                        void *context)
{
    struct db_row row;

    row.count = smaller((size_t)sqlite3_column_count(statement), DB_COLUMNS_MAX);
    for (int i = 0; i < (int)row.count; i++) {
        row.names[i] = sqlite3_column_name(statement, i);
        row.values[i] = (const char *)sqlite3_column_text(statement, i);
        if (!row.names[i] || !row.values[i])
            return sqlite_check(self, SQLITE_NOMEM); /* no column may be NULL */
    }
    read(context, &row);
    return true;
}

/* Runs a statement to its end, and resets it. */
static void step(struct sqlite_db *self, sqlite3_stmt *statement, db_row_reader *read,
                 void *context)
{
    int result;

    do
        result = sqlite3_step(statement);
    while (result == SQLITE_ROW && (!read || deliver_row(self, statement, read, context)));
    sqlite_check(self, result);
    sqlite3_reset(statement);
}

static void send_statement(struct db *db, enum sql sql, const char *const parameters[],
                           db_row_reader *read, void *context)
{
    struct sqlite_db *self = (struct sqlite_db *)db;
    sqlite3_stmt *statement = prepare_once(self, &self->statements[sql], sql_statements[sql].text);

    if (!statement)
        return;
    if (sql == SQL_BEGIN || sql == SQL_BEGIN_SNAPSHOT)
        self->changes_at_begin = sqlite3_total_changes64(self->handle);
    for (int i = 0; parameters && i < sql_statements[sql].parameters; i++)
        sqlite3_bind_text(statement, i + 1, parameters[i], -1, SQLITE_STATIC);
    step(self, statement, read, context);
}

bool sqlite_run(struct sqlite_db *self, const char *script, db_row_reader *read, void *context)
{
    while (*script && !self->db.failed) {
        sqlite3_stmt *statement = NULL;
        if (sqlite_check(self, sqlite3_prepare_v2(self->handle, script, -1, &statement, &script)) &&
            statement)
            step(self, statement, read, context);
        sqlite3_finalize(statement);
    }
    return !self->db.failed;
}

void sqlite_watch(struct sqlite_db *self, const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return;
    COPY_STRING(self->files[self->file_count].path, path);
    self->files[self->file_count++].inode = status.st_ino;
}

static void look_for_files(struct db *db)
{
    const struct sqlite_db *self = (struct sqlite_db *)db;
    struct stat status;

    db->away = false;
    for (size_t i = 0; i < self->file_count && !db->away; i++) {
        db->away = stat(self->files[i].path, &status) != 0 || status.st_ino != self->files[i].inode;
        if (db->away)
            db_fail(db, "%s has been deleted, moved or replaced", self->files[i].path);
    }
}

/* The number of the coming commit, or 0 if it needs none. */
static int64_t count_commit(struct sqlite_db *self)
{
    int64_t count = 0;

    if (self->witness >= 0 && sqlite3_total_changes64(self->handle) != self->changes_at_begin &&
        prepare_once(self, &self->count_commit,
                     "UPDATE rngd_commits SET count = count + 1 RETURNING count"))
        step(self, self->count_commit, db_read_integer, &count);
    return count;
}

static enum db_outcome commit(struct db *db)
{
    struct sqlite_db *self = (struct sqlite_db *)db;
    int64_t count = count_commit(self);

    look_for_files(db);
    if (db->failed)
        return DB_NOT_COMMITTED;
    db_run(db, SQL_COMMIT, NULL);
    /* Short of a whole commit record, the log is ignored. After a failed sync it may be whole. */
    if (db->failed)
        return self->failure == SQLITE_FULL ? DB_NOT_COMMITTED : DB_UNKNOWN;
    if (count > 0)
        witness_write(self->witness, count);
    return DB_COMMITTED;
}

static void rollback(struct db *db)
{
    const struct sqlite_db *self = (struct sqlite_db *)db;

    if (!sqlite3_get_autocommit(self->handle))
        send_statement(db, SQL_ROLLBACK, NULL, NULL, NULL);
}

static void close_db(struct db *db)
{
    struct sqlite_db *self = (struct sqlite_db *)db;

    for (size_t i = 0; i < SQL_STATEMENTS; i++)
        sqlite3_finalize(self->statements[i]);
    sqlite3_finalize(self->count_commit);
    sqlite3_close(self->handle);
    if (self->witness >= 0)
        close(self->witness);
    if (self->folder_lock >= 0)
        close(self->folder_lock);
    free(self);
}

static const struct db_driver driver = {.send = send_statement,
                                        .commit = commit,
                                        .rollback = rollback,
                                        .reconnect = look_for_files,
                                        .close = close_db};

struct sqlite_db *sqlite_connect(const char *path, int mode, int wait_ms)
{
    struct sqlite_db *self = malloc(sizeof *self);
    if (!self) {
        log_line(LOG_ERR, "out of memory");
        return NULL;
    }

    *self = (struct sqlite_db){.db.driver = &driver, .folder_lock = -1, .witness = -1};
    COPY_STRING(self->db.name, path);
    if (access(path, mode == SQLITE_OPEN_READONLY ? R_OK : R_OK | W_OK) != 0)
        db_fail(&self->db, "%m");
    else if (sqlite_check(self,
                          sqlite3_open_v2(path, &self->handle, mode | SQLITE_OPEN_NOMUTEX, NULL))) {
        sqlite3_extended_result_codes(self->handle, true);
        sqlite3_busy_timeout(self->handle, wait_ms);
    }
    return self;
}
