#include "config.h"

#include "store/db/db.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"

struct db *db_open(const char *folder, const char *url, enum db_use use)
{
    if (folder)
        return db_open_folder(folder, use);
#ifdef HAVE_LIBPQ
    return db_open_postgres(url, use);
#else
    (void)url;
    log_line(LOG_ERR, "--store needs PostgreSQL support: install libpq's headers and build again");
    return NULL;
#endif
}

void db_query(struct db *db, enum sql sql, const char *const parameters[], db_row_reader *read,
              void *context)
{
    if (!db->failed)
        db->driver->send(db, sql, parameters, read, context);
}

void db_run(struct db *db, enum sql sql, const char *const parameters[])
{
    db_query(db, sql, parameters, NULL, NULL);
}

bool db_flush(struct db *db)
{
    if (db->driver->flush)
        db->driver->flush(db);
    return !db->failed;
}

enum db_outcome db_commit(struct db *db)
{
    enum db_outcome outcome = db->failed ? DB_NOT_COMMITTED : db->driver->commit(db);

    if (outcome != DB_COMMITTED)
        db_rollback(db);
    return outcome;
}

void db_rollback(struct db *db)
{
    db->driver->rollback(db);
    db->failed = false;
}

void db_reconnect(struct db *db)
{
    if (db->driver->reconnect)
        db->driver->reconnect(db);
}

void db_close(struct db *db)
{
    if (db)
        db->driver->close(db);
}

void db_fail(struct db *db, const char *format, ...)
{
    va_list arguments;

    if (db->failed)
        return;
    db->failed = true;
    va_start(arguments, format);
    vsnprintf(db->error, sizeof db->error, format, arguments);
    va_end(arguments);
}

struct db_digits db_digits(int64_t value)
{
    struct db_digits digits;
    snprintf(digits.text, sizeof digits.text, "%" PRId64, value);
    return digits;
}

int64_t db_integer(const char *column)
{
    return strtoll(column, NULL, 10);
}

void db_read_integer(void *context, const char *const columns[])
{
    *(int64_t *)context = db_integer(columns[0]);
}

void db_count_rows(void *context, const char *const columns[])
{
    (void)columns;
    ++*(int64_t *)context;
}
