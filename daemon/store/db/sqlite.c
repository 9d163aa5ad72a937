/* The embedded store: one SQLite file in the state folder. */
#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "store/db/db.h"
#include "store/db/files.h"

#define FILE_NAME "store.sqlite"
#define APPLICATION_ID 0x726E6764 /* "rngd" */
#define SERVE_WAIT_MS 3000
#define ADMIN_WAIT_MS 60000

struct sqlite_db {
    struct db db;
    sqlite3 *handle;
    sqlite3_stmt *statements[SQL_STATEMENTS];
    int folder_lock;
    int failure; /* the result code behind db.error */
};

static bool check(struct sqlite_db *self, int result)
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

static sqlite3_stmt *prepared(struct sqlite_db *self, enum sql sql)
{
    char text[512];

    if (!self->statements[sql]) {
        /* SQLite would number $n by where it first appears; ?n means what it says. */
        COPY_STRING(text, sql_statements[sql].text);
        for (char *at = text; (at = strchr(at, '$'));)
            *at = '?';
        check(self, sqlite3_prepare_v3(self->handle, text, -1, SQLITE_PREPARE_PERSISTENT,
                                       &self->statements[sql], NULL));
    }
    return self->statements[sql];
}

static bool deliver_row(struct sqlite_db *self, sqlite3_stmt *statement, db_row_reader *read,
                        void *context)
{
    const char *columns[SQL_COLUMNS_MAX] = {0};

    for (int i = 0; i < sqlite3_column_count(statement) && i < SQL_COLUMNS_MAX; i++) {
        columns[i] = (const char *)sqlite3_column_text(statement, i);
        if (!columns[i])
            return check(self, SQLITE_NOMEM); /* no column may be NULL */
    }
    read(context, columns);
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
    check(self, result);
    sqlite3_reset(statement);
}

static void send_statement(struct db *db, enum sql sql, const char *const parameters[],
                           db_row_reader *read, void *context)
{
    struct sqlite_db *self = (struct sqlite_db *)db;
    sqlite3_stmt *statement = prepared(self, sql);

    if (!statement)
        return;
    for (int i = 0; parameters && i < sql_statements[sql].parameters; i++)
        sqlite3_bind_text(statement, i + 1, parameters[i], -1, SQLITE_STATIC);
    step(self, statement, read, context);
}

static enum db_outcome commit(struct db *db)
{
    const struct sqlite_db *self = (struct sqlite_db *)db;

    db_run(db, SQL_COMMIT, NULL);
    if (!db->failed)
        return DB_COMMITTED;
    /* Short of a whole commit record, the log is ignored. After a failed sync it may be whole. */
    return self->failure == SQLITE_FULL ? DB_NOT_COMMITTED : DB_UNKNOWN;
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
    sqlite3_close(self->handle);
    if (self->folder_lock >= 0)
        close(self->folder_lock);
    free(self);
}

static const struct db_driver driver = {
    .send = send_statement, .commit = commit, .rollback = rollback, .close = close_db};

static bool pragma(struct sqlite_db *self, const char *text, db_row_reader *read, void *context)
{
    sqlite3_stmt *statement = NULL;

    if (!self->db.failed &&
        check(self, sqlite3_prepare_v2(self->handle, text, -1, &statement, NULL)))
        step(self, statement, read, context);
    sqlite3_finalize(statement);
    return !self->db.failed;
}

/* Logs the failure, if there was one, and gives NULL in place of the connection. */
static struct db *unless_failed(struct sqlite_db *self)
{
    if (self && self->db.failed) {
        log_line(LOG_ERR, "cannot use %s: %s", self->db.name, self->db.error);
        close_db(&self->db);
        return NULL;
    }
    return (struct db *)self;
}

static struct sqlite_db *connect_to(const char *path, int mode, int wait_ms)
{
    struct sqlite_db *self = malloc(sizeof *self);
    if (!self) {
        log_line(LOG_ERR, "out of memory");
        return NULL;
    }

    *self = (struct sqlite_db){.db.driver = &driver, .folder_lock = -1};
    COPY_STRING(self->db.name, path);
    if (access(path, mode == SQLITE_OPEN_READONLY ? R_OK : R_OK | W_OK) != 0)
        db_fail(&self->db, "%m");
    else if (check(self, sqlite3_open_v2(path, &self->handle, mode | SQLITE_OPEN_NOMUTEX, NULL))) {
        sqlite3_extended_result_codes(self->handle, true);
        sqlite3_busy_timeout(self->handle, wait_ms);
    }
    return self;
}

static void note_damage(void *context, const char *const columns[])
{
    if (strcmp(columns[0], "ok") != 0)
        db_fail(context, "%.200s", columns[0]);
}

static void verify(struct sqlite_db *self, bool every_page)
{
    int64_t id = 0, version = 0;

    if (pragma(self, "PRAGMA application_id", db_read_integer, &id) && id != APPLICATION_ID)
        db_fail(&self->db, "it was not made by rngd, or its header is damaged");
    if (pragma(self, "PRAGMA user_version", db_read_integer, &version) && version != STORE_VERSION)
        db_fail(&self->db, STORE_VERSION_REFUSAL, (long long)version, STORE_VERSION);
    if (!self->db.failed && every_page &&
        !pragma(self, "PRAGMA quick_check(1)", note_damage, &self->db) && !self->failure)
        self->failure = SQLITE_CORRUPT;
    for (enum sql sql = 0; sql < SQL_STATEMENTS && !self->db.failed; sql++)
        prepared(self, sql);

    if ((self->failure & 0xFF) == SQLITE_CORRUPT || self->failure == SQLITE_NOTADB) {
        char cause[sizeof self->db.error];
        COPY_STRING(cause, self->db.error);
        self->db.failed = false;
        db_fail(&self->db,
                "it is damaged (%.200s). It has not been changed: move it aside, and "
                "restore a sound backup",
                cause);
    }
}

static struct db *create_file(const char *path, const char *journal_mode)
{
    struct sqlite_db *self = connect_to(path, SQLITE_OPEN_READWRITE, 0);
    char script[1536];

    snprintf(script, sizeof script,
             "PRAGMA synchronous = FULL; BEGIN; PRAGMA application_id = %d;"
             "PRAGMA user_version = %d; %s COMMIT; PRAGMA journal_mode = %s",
             APPLICATION_ID, STORE_VERSION,
             SQL_SCHEMA("TEXT NOT NULL", "INTEGER NOT NULL", " STRICT, WITHOUT ROWID"),
             journal_mode);
    if (self && !self->db.failed)
        check(self, sqlite3_exec(self->handle, script, NULL, NULL, NULL));
    return unless_failed(self);
}

struct db *db_open_backup(const char *path, bool create)
{
    if (create)
        return create_file(path, "DELETE");

    struct sqlite_db *self = connect_to(path, SQLITE_OPEN_READONLY, ADMIN_WAIT_MS);
    if (self)
        verify(self, true);
    return unless_failed(self);
}

/* The file appears whole or not at all, so an empty one is always damage and never a new store. */
static bool create_store(const char *path)
{
    char draft[PATH_MAX];

    if (!draft_create(path, draft))
        return false;

    struct db *db = create_file(draft, "WAL");
    if (!db) {
        unlink(draft);
        return false;
    }
    db_close(db);
    return draft_publish(draft, path, false);
}

static struct db *open_store(const char *folder, enum db_use use)
{
    char path[PATH_MAX], log_path[PATH_MAX];
    struct stat status;

    snprintf(path, sizeof path, "%s/" FILE_NAME, folder);
    snprintf(log_path, sizeof log_path, "%s/" FILE_NAME "-wal", folder);
    bool has_log = access(log_path, F_OK) == 0;
    bool exists = stat(path, &status) == 0;
    if (exists ? status.st_size == 0 : has_log) {
        log_line(LOG_ERR, "cannot use %s: it is damaged (%s). Move %s aside, and restore a backup",
                 path, exists ? "empty" : "only its log is left", folder);
        return NULL;
    }
    if (!exists && errno == ENOENT && use != DB_INSPECT && !create_store(path))
        return NULL;

    struct sqlite_db *self =
        connect_to(path, SQLITE_OPEN_READWRITE, use == DB_SERVE ? SERVE_WAIT_MS : ADMIN_WAIT_MS);
    if (!self || self->db.failed)
        return unless_failed(self);

    /* Closing would otherwise fold the log into a file that we have just refused. */
    sqlite3_db_config(self->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
    verify(self, use == DB_SERVE || use == DB_REPLACE);
    if (pragma(self, "PRAGMA synchronous = FULL", NULL, NULL) &&
        pragma(self, "PRAGMA journal_mode = WAL", NULL, NULL))
        sqlite3_db_config(self->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false, NULL);

    /*
     * A killed daemon's last commit may be readable and yet not on disk; this syncs the log before
     * anything is replayed from it. A full disk fails only the copying that follows the sync.
     */
    if (!self->db.failed && use == DB_SERVE)
        sqlite3_wal_checkpoint_v2(self->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    return unless_failed(self);
}

static int lock_folder(const char *folder)
{
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    if (errno == EWOULDBLOCK)
        log_line(LOG_ERR,
                 "another rngd-server is using the state folder %s; stop it, or choose "
                 "another --state-dir",
                 folder);
    else
        log_line(LOG_ERR, "cannot use the state folder %s: %m", folder);
    if (lock >= 0)
        close(lock);
    return -1;
}

struct db *db_open_folder(const char *folder, enum db_use use)
{
    bool exclusive = use == DB_SERVE || use == DB_REPLACE;
    int lock = -1;

    if (use != DB_INSPECT && !make_folder(folder))
        return NULL;
    if (exclusive && (lock = lock_folder(folder)) < 0)
        return NULL;

    struct db *db = open_store(folder, use);
    if (db)
        ((struct sqlite_db *)db)->folder_lock = lock;
    else if (exclusive)
        close(lock);
    return db;
}
