/* A connection to PostgreSQL, as postgres_open.c sets it up. */
#ifndef RNGD_POSTGRES_H
#define RNGD_POSTGRES_H

#include <libpq-fe.h>

#include "base/clock.h"
#include "base/text.h"
#include "store/db/db.h"

#define SERVE_PATIENCE (3 * SECOND)
#define ADMIN_PATIENCE (600 * SECOND)

#define PENDING_MAX 4096

struct postgres_db {
    struct db db;
    PGconn *connection; /* NULL while the database is away */
    enum db_use use;
    int64_t patience; /* for each answer */
    char why_away[sizeof((struct db *)0)->error];
    bool warned;
    bool refused;      /* the server gave an error that waiting will not mend */
    bool blocked;      /* a wait for a lock has timed out since the last db_reconnect() */
    int64_t backend;   /* the session's process */
    int64_t abandoned; /* the process of a session that we stopped waiting for, or 0 */

    /* The statements in the pipeline, whose results the next flush will take. */
    size_t pending_count, pending_bytes;
    struct reader {
        db_row_reader *read;
        void *context;
    } pending[PENDING_MAX];
    char url[];
};

/* The driver's parts. */
void postgres_send(struct db *db, enum sql sql, const char *const parameters[], db_row_reader *read,
                   void *context);
void postgres_flush(struct db *db);
enum db_outcome postgres_commit(struct db *db);
void postgres_rollback(struct db *db);

/* Readies a new connection for the calls below. */
void postgres_attach(struct postgres_db *self);

/* Runs constant text unless the connection has failed. Gives the first column of its last row. */
int64_t postgres_ask(struct postgres_db *self, const char *script);

/* Runs one statement with a value for $1, unless the connection has failed. */
void postgres_run_with(struct postgres_db *self, const char *statement, int64_t parameter);

/* Prepares the statements, which checks the schema. */
void postgres_prepare_all(struct postgres_db *self);

/* Fails with the first line of the reason, unless it has already failed, and goes away. */
void postgres_disconnect(struct postgres_db *self, const char *reason);

/* Whether an error of that SQLSTATE may pass by itself. */
bool postgres_is_passing(const char *sqlstate);

/* Waits for the socket to be readable, or else writable if asked. False once the deadline passes.
 */
bool postgres_wait(const PGconn *connection, bool to_write, int64_t deadline);

#endif
