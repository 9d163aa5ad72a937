#include "store/backup.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "store/db/files.h"
#include "store/stream.h"

#define KEY_COLUMNS_MAX 3
#define TAG_COLUMN 4

/* The page statement's parameters are the table's first columns, which are its primary key. */
static const struct table {
    enum sql page, save;
} tables[] = {
    {SQL_PAGE_CLIENTS, SQL_SAVE_CLIENT},
    {SQL_PAGE_STREAMS, SQL_SAVE_STREAM},
    {SQL_PAGE_RETRIES, SQL_SAVE_RETRY},
    {SQL_PAGE_KEYS, SQL_SAVE_KEY},
};

struct row_key {
    char columns[KEY_COLUMNS_MAX][STREAM_NAME_MAX];
};

struct copy {
    struct db *from, *to;
    struct tag_source tags;
    const struct table *table;
    struct row_key last;
    int64_t rows_in_page, streams, keys;
};

static void copy_row(void *context, const char *const columns[])
{
    struct copy *copy = context;
    const char *row[SQL_COLUMNS_MAX];
    char tag[TAG_MAX];

    memcpy(row, columns, sizeof row);
    /* A restored stream has changed, so none of its old ETags may match. */
    if (copy->table->save == SQL_SAVE_STREAM) {
        tag_source_next(&copy->tags, tag);
        row[TAG_COLUMN] = tag;
        copy->streams++;
    }
    copy->keys += copy->table->save == SQL_SAVE_KEY;
    db_run(copy->to, copy->table->save, row);
    for (int i = 0; i < sql_statements[copy->table->page].parameters; i++)
        COPY_STRING(copy->last.columns[i], columns[i]);
    copy->rows_in_page++;
}

static void copy_table(struct copy *copy, const struct table *table)
{
    copy->table = table;
    copy->last = (struct row_key){0};
    do {
        struct row_key after = copy->last;
        copy->rows_in_page = 0;
        db_query(copy->from, table->page,
                 DB_PARAMETERS(after.columns[0], after.columns[1], after.columns[2]), copy_row,
                 copy);
    } while (db_flush(copy->from) && db_flush(copy->to) && copy->rows_in_page == SQL_PAGE_ROWS);
}

static bool copy_store(struct db *from, struct db *to)
{
    struct copy copy = {.from = from, .to = to};
    int64_t own_keys = 0;

    if (!tag_source_init(&copy.tags))
        return log_failure("OpenSSL could not supply random bytes");
    db_run(from, SQL_BEGIN_SNAPSHOT, NULL);
    db_run(to, SQL_BEGIN, NULL);
    db_run(to, SQL_LOCK_TABLES, NULL);
    for (enum sql sql = SQL_CLEAR_CLIENTS; sql <= SQL_CLEAR_RETRIES; sql++)
        db_run(to, sql, NULL);
    db_query(to, SQL_KEYS_REVISION, NULL, db_read_integer, &own_keys);
    for (size_t i = 0; i < COUNT_OF(tables) && db_flush(to); i++)
        if (tables[i].save != SQL_SAVE_KEY || own_keys == 0)
            copy_table(&copy, &tables[i]);

    bool read = db_flush(from) || log_failure("cannot read %s: %s", from->name, from->error);
    db_rollback(from);
    if (!read) {
        db_rollback(to);
        return false;
    }
    if (db_commit(to) != DB_COMMITTED)
        return log_failure("cannot write %s: %s", to->name, to->error);
    log_line(LOG_INFO, "copied %lld stream(s) and %lld API key(s)", (long long)copy.streams,
             (long long)copy.keys);
    return true;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;

    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool backup_write(struct db *store, const char *path)
{
    char draft[PATH_MAX];
    struct stat existing;

    if (is_same_file(store->name, path))
        return log_failure("%s is the store itself; name another file", path);
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return log_failure("%s is not a plain file; name a file to write", path);
    if (!draft_create(path, draft))
        return false;

    struct db *backup = db_open_backup(draft, true);
    bool copied = backup && copy_store(store, backup);
    db_close(backup);
    if (!copied)
        unlink(draft);
    return copied && draft_publish(draft, path, true);
}

bool backup_restore(struct db *store, const char *path)
{
    if (is_same_file(store->name, path))
        return log_failure("%s is the store itself; name a backup", path);

    struct db *backup = db_open_backup(path, false);
    bool copied = backup && copy_store(backup, store);
    db_close(backup);
    return copied;
}
