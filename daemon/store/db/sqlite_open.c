/* Finds, creates, verifies and migrates the state folder's SQLite file, and backups. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "store/db/files.h"
#include "store/db/migrations.h"
#include "store/db/open.h"
#include "store/db/sqlite.h"
#include "store/db/tables.h"
#include "store/db/witness.h"

#define FILE_NAME "store.sqlite"
#define APPLICATION_ID 0x726E6764 /* "rngd" */
#define SERVE_WAIT_MS 3000
#define ADMIN_WAIT_MS 60000

/* Logs the failure, if there was one, and gives NULL in place of the connection. */
static struct db *unless_failed(struct sqlite_db *self)
{
    if (self && self->db.failed) {
        log_line(LOG_ERR, "cannot use %s: %s", self->db.name, self->db.error);
        db_close(&self->db);
        return NULL;
    }
    return (struct db *)self;
}

static int64_t ask(struct sqlite_db *self, const char *query)
{
    int64_t answer = 0;

    sqlite_run(self, query, db_read_integer, &answer);
    return answer;
}

static void set(struct sqlite_db *self, const char *pragma, int value)
{
    char script[64];

    snprintf(script, sizeof script, "PRAGMA %s = %d", pragma, value);
    sqlite_run(self, script, NULL, NULL);
}

/* Rewords a failure that SQLite, or a check of ours, has put down to the file's contents. */
static void blame_damage(struct sqlite_db *self, bool by_our_check)
{
    char cause[sizeof self->db.error];

    if (self->failure ? (self->failure & 0xFF) != SQLITE_CORRUPT && self->failure != SQLITE_NOTADB
                      : !(by_our_check && self->db.failed))
        return;
    COPY_STRING(cause, self->db.error);
    self->db.failed = false;
    db_fail(&self->db,
            "it is damaged (%.200s). It has not been changed: move it aside, and restore a good "
            "backup",
            cause);
}

static void note_damage(void *context, const struct db_row *row)
{
    if (strcmp(row->values[0], "ok") != 0)
        db_fail(context, "%.200s", row->values[0]);
}

static int64_t read_version(struct sqlite_db *self)
{
    int64_t version = ask(self, "PRAGMA user_version");

    if (version < 0 || version > STORE_VERSION)
        db_fail(&self->db, STORE_VERSION_REFUSAL, (long long)version, STORE_VERSION);
    return version;
}

/* Returns the file's version. */
static int64_t verify(struct sqlite_db *self, bool every_page)
{
    if (ask(self, "PRAGMA application_id") != APPLICATION_ID)
        db_fail(&self->db, "it was not made by rngd, or its header is damaged");

    int64_t version = read_version(self);
    bool known = !self->db.failed;
    if (every_page || version < STORE_VERSION)
        sqlite_run(self, "PRAGMA quick_check(1)", note_damage, &self->db);
    blame_damage(self, known);
    return version;
}

static void checksum_in_sql(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    int64_t checksum = text ? checksum_of(&text, 1) : -1;

    (void)count;
    if (checksum >= 0)
        sqlite3_result_int64(context, checksum);
    else
        sqlite3_result_error_nomem(context);
}

static void migrate(struct sqlite_db *self)
{
    if (self->db.failed)
        return;
    sqlite_check(self, sqlite3_create_function(self->handle, "rngd_checksum", 1, SQLITE_UTF8, NULL,
                                               checksum_in_sql, NULL, NULL));
    sqlite_run(self, "BEGIN IMMEDIATE", NULL, NULL);
    /* Another process may have done it while we waited for the lock. */
    for (int64_t version = read_version(self); version < STORE_VERSION && !self->db.failed;
         version++)
        sqlite_run(self, migrations[version].sqlite, NULL, NULL);
    set(self, "user_version", STORE_VERSION);
    sqlite_run(self, "COMMIT", NULL, NULL);
}

static struct db *create_file(const char *path, const char *set_journal_mode)
{
    struct sqlite_db *self = sqlite_connect(path, SQLITE_OPEN_READWRITE, 0);
    if (!self)
        return NULL;

    sqlite_run(self, "PRAGMA synchronous = FULL", NULL, NULL);
    set(self, "application_id", APPLICATION_ID);
    migrate(self);
    sqlite_run(self, set_journal_mode, NULL, NULL);
    return unless_failed(self);
}

/* Swaps the connection for one to a temporary copy, which goes when it is closed. */
static void move_to_copy(struct sqlite_db *self)
{
    sqlite3 *original = self->handle;

    if (sqlite_check(self, sqlite3_open("", &self->handle))) {
        sqlite3_backup *copying = sqlite3_backup_init(self->handle, "main", original, "main");
        sqlite_check(self, copying ? sqlite3_backup_step(copying, -1) : SQLITE_ERROR);
        sqlite3_backup_finish(copying);
    }
    sqlite3_close(original);
}

struct db *db_open_backup(const char *path, bool create)
{
    if (create)
        return create_file(path, "PRAGMA journal_mode = DELETE");

    struct sqlite_db *self = sqlite_connect(path, SQLITE_OPEN_READONLY, ADMIN_WAIT_MS);
    if (!self)
        return NULL;

    if (verify(self, true) < STORE_VERSION && !self->db.failed) {
        move_to_copy(self);
        migrate(self);
    }
    sqlite_prepare_all(self);
    return unless_failed(self);
}

/* The file appears whole or not at all, so an empty one is always damage and never a new store. */
static bool create_store(const char *path)
{
    char draft[PATH_MAX];

    if (!draft_create(path, draft))
        return false;

    struct db *db = create_file(draft, "PRAGMA journal_mode = WAL");
    if (!db) {
        unlink(draft);
        return false;
    }
    db_close(db);
    return draft_publish(draft, path, false);
}

struct store_files {
    char store[PATH_MAX], log[PATH_MAX], witness[PATH_MAX];
};

static int64_t count_commits(struct sqlite_db *self, int64_t version)
{
    return version > 1 ? ask(self, "SELECT count FROM rngd_commits") : 0;
}

static void refuse_if_rolled_back(struct sqlite_db *self, int64_t version, const char *witness)
{
    /* In this order, a commit by another process cannot put the witness ahead. */
    int64_t witnessed = witness_read(witness);
    int64_t lost = witnessed - count_commits(self, version);

    if (lost > 0)
        db_fail(&self->db,
                "its last %" PRId64 " commit(s) are missing, so its log is damaged or it is an "
                "older copy, and streams would repeat values. To go on regardless, delete "
                "%s-commits, and move the streams past where they had got to",
                lost, FILE_NAME);
}

static void set_up_store(struct sqlite_db *self, const struct store_files *files, enum db_use use)
{
    int64_t version = verify(self, use == DB_SERVE || use == DB_REPLACE);

    if (use != DB_REPLACE)
        refuse_if_rolled_back(self, version, files->witness);
    sqlite_run(self, "PRAGMA synchronous = FULL", NULL, NULL);
    if (version < STORE_VERSION && !self->db.failed) {
        log_line(LOG_INFO, "migrating %s to version %d", files->store, STORE_VERSION);
        migrate(self);
    }
    sqlite_prepare_all(self);
    if (use == DB_SERVE && !self->db.failed) {
        tables_verify(&self->db);
        blame_damage(self, true);
    }
    sqlite_run(self, "PRAGMA journal_mode = WAL", NULL, NULL);

    /* A read opens the log, if the line above has not. */
    count_commits(self, STORE_VERSION);
    if (self->db.failed)
        return;
    self->witness = witness_open(files->witness);
    sqlite_watch(self, files->store);
    sqlite_watch(self, files->log);
}

static struct db *open_store(const char *folder, enum db_use use)
{
    struct store_files files;
    struct stat status;

    snprintf(files.store, PATH_MAX, "%s/" FILE_NAME, folder);
    snprintf(files.log, PATH_MAX, "%s/" FILE_NAME "-wal", folder);
    snprintf(files.witness, PATH_MAX, "%s/" FILE_NAME "-commits", folder);
    bool has_log = access(files.log, F_OK) == 0;
    bool exists = stat(files.store, &status) == 0;
    if (exists ? status.st_size == 0 : has_log) {
        log_line(LOG_ERR, "cannot use %s: it is damaged (%s). Move %s aside, and restore a backup",
                 files.store, exists ? "empty" : "only its log is left", folder);
        return NULL;
    }
    bool is_absent = !exists && errno == ENOENT;
    if (is_absent && use != DB_REPLACE && witness_read(files.witness) > 0) {
        log_line(LOG_ERR,
                 "cannot use %s: it is missing. Restore a backup, or delete %s to start afresh",
                 files.store, files.witness);
        return NULL;
    }
    if (is_absent && use != DB_INSPECT && !create_store(files.store))
        return NULL;

    struct sqlite_db *self = sqlite_connect(files.store, SQLITE_OPEN_READWRITE,
                                            use == DB_SERVE ? SERVE_WAIT_MS : ADMIN_WAIT_MS);
    if (!self || self->db.failed)
        return unless_failed(self);

    /* Closing would otherwise fold the log into a file that we have just refused. */
    sqlite3_db_config(self->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
    set_up_store(self, &files, use);
    if (self->db.failed)
        return unless_failed(self);
    sqlite3_db_config(self->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false, NULL);

    /*
     * A killed daemon's last commit may be readable and yet not on disk; this syncs the log before
     * anything is replayed from it. A full disk fails only the copying that follows the sync.
     */
    if (use == DB_SERVE)
        sqlite3_wal_checkpoint_v2(self->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    return &self->db;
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
