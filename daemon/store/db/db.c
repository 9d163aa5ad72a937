#include "store/db/db.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

const char *db_text(const struct db_row *row, const char *column)
{
    for (size_t i = 0; i < row->count; i++)
        if (strcmp(row->names[i], column) == 0)
            return row->values[i];
    return "";
}

void db_set_text(struct db_row *row, const char *column, const char *value)
{
    for (size_t i = 0; i < row->count; i++)
        if (strcmp(row->names[i], column) == 0)
            row->values[i] = value;
}

int64_t db_integer(const struct db_row *row, const char *column)
{
    return strtoll(db_text(row, column), NULL, 10);
}

void db_read_integer(void *context, const struct db_row *row)
{
    *(int64_t *)context = strtoll(row->values[0], NULL, 10);
}

void db_add_integer(void *context, const struct db_row *row)
{
    *(int64_t *)context += strtoll(row->values[0], NULL, 10);
}

void db_count_rows(void *context, const struct db_row *row)
{
    (void)row;
    ++*(int64_t *)context;
}
