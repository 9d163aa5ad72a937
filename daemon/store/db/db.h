/*
 * The one interface that both databases offer. A connection belongs to one thread.
 *
 * Statements are sent, then flushed together, which costs PostgreSQL one round trip. The first
 * failure sticks: later statements do nothing until db_commit() or db_rollback().
 */
#ifndef RNGD_DB_H
#define RNGD_DB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "store/db/sql.h"

#define DB_COLUMNS_MAX 24

struct db_row {
    size_t count;
    const char *names[DB_COLUMNS_MAX], *values[DB_COLUMNS_MAX];
};

/* The row lasts only for the call, which must not use the same connection. */
typedef void db_row_reader(void *context, const struct db_row *row);

/* The column of that name. One that the row lacks is empty, or 0. */
const char *db_text(const struct db_row *row, const char *column);
int64_t db_integer(const struct db_row *row, const char *column);

/* Borrows the value. Does nothing if the row lacks the column. */
void db_set_text(struct db_row *row, const char *column, const char *value);

enum db_outcome {
    DB_COMMITTED,
    DB_NOT_COMMITTED,
    DB_UNKNOWN,
};

struct db {
    const struct db_driver *driver;
    bool failed;
    bool away;       /* out of reach, until db_reconnect() finds it again */
    char error[400]; /* the latest failure */
    char name[400];  /* where it is, without any password */
};

struct db_driver {
    void (*send)(struct db *db, enum sql sql, const char *const parameters[], db_row_reader *read,
                 void *context);
    void (*flush)(struct db *db); /* may be NULL */
    enum db_outcome (*commit)(struct db *db);
    void (*rollback)(struct db *db);
    void (*reconnect)(struct db *db);
    void (*close)(struct db *db);
};

enum db_use {
    DB_SERVE,   /* the daemon: sole owner of a folder, and never kept waiting for long */
    DB_ADMIN,   /* beside a running daemon */
    DB_INSPECT, /* the same, but the store must already exist */
    DB_REPLACE, /* an admin command that needs the folder to itself */
};

#define DB_PARAMETERS(...) ((const char *const[]){__VA_ARGS__})

/* The parameters are copied. The rows may reach `read` at once, or at the next flush. */
void db_query(struct db *db, enum sql sql, const char *const parameters[], db_row_reader *read,
              void *context);
void db_run(struct db *db, enum sql sql, const char *const parameters[]);

/* Whether everything sent so far has succeeded. */
bool db_flush(struct db *db);

/* Each ends the transaction and clears the failure. DB_COMMITTED means that it is on disk. */
enum db_outcome db_commit(struct db *db);
void db_rollback(struct db *db);

/* Checks that it can still be written, or looks for it again. It may take a few seconds. */
void db_reconnect(struct db *db);

/* Accepts NULL. */
void db_close(struct db *db);

/* Records a failure, unless one is already recorded. */
void db_fail(struct db *db, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* An integer as a parameter. */
struct db_digits {
    char text[24];
};

struct db_digits db_digits(int64_t value);

/* Row readers whose context is an int64_t: they take or add the first column, or count rows. */
db_row_reader db_read_integer, db_add_integer, db_count_rows;

#endif
