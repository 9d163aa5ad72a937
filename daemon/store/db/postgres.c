/*
 * The shared store's driver, with a deadline on every wait.
 *
 * A flush is one message of many statements. The server acts on none until it has them all, and
 * meanwhile counts the session as idle, so its idle time-out frees the locks of a daemon that dies
 * in mid-send. No time-out covers half of a libpq pipeline.
 */
#include "store/db/postgres.h"

#include <poll.h>
#include <stdlib.h>

#include "base/heartbeat.h"

#define READ_ONLY_SQLSTATE "25006"

static void fail_with(struct postgres_db *self, const char *message)
{
    db_fail(&self->db, "%.*s", (int)strcspn(message, "\n"), message);
}

void postgres_disconnect(struct postgres_db *self, const char *reason)
{
    fail_with(self, reason);
    COPY_STRING(self->why_away, self->db.error);
    PQfinish(self->connection);
    self->connection = NULL;
    self->db.away = true;
    self->pending_count = 0;
}

bool postgres_is_passing(const char *sqlstate)
{
    /* The connection, a transaction's state, a deadlock, resources, a lock, a shutdown, and I/O. */
    static const char *const classes[] = {"08", "25", "40", "53", "55", "57", "58"};

    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (span_starts_with(span_of(sqlstate), classes[i]))
            return true;
    return false;
}

bool postgres_wait(const PGconn *connection, bool to_write, int64_t deadline)
{
    struct pollfd socket = {PQsocket(connection), to_write ? POLLIN | POLLOUT : POLLIN, 0};

    for (int64_t left; (left = deadline - clock_now()) > 0; heartbeat())
        if (poll(&socket, 1,
                 (int)smaller(HEARTBEAT_INTERVAL_MS, (uint64_t)(left / MILLISECOND) + 1)) > 0)
            return true;
    return poll(&socket, 1, 0) > 0;
}

/* NULL after the last result, or if the connection has just been given up. */
static PGresult *next_result(struct postgres_db *self, int64_t deadline)
{
    while (self->connection && PQisBusy(self->connection)) {
        int unsent = PQflush(self->connection);

        if (unsent >= 0 && !postgres_wait(self->connection, unsent, deadline)) {
            self->abandoned = self->backend;
            postgres_disconnect(self,
                                "the database, or its synchronous standby, did not answer in time");
        } else if (unsent < 0 || !PQconsumeInput(self->connection)) {
            postgres_disconnect(self, PQerrorMessage(self->connection));
        }
    }
    return self->connection ? PQgetResult(self->connection) : NULL;
}

static void take_error(struct postgres_db *self, const PGresult *result)
{
    const char *sqlstate = PQresultErrorField(result, PG_DIAG_SQLSTATE);

    fail_with(self, PQresultErrorMessage(result));
    self->refused = sqlstate && !postgres_is_passing(sqlstate);
    /* Another of the hosts may take writes now. */
    if (!sqlstate || strcmp(sqlstate, READ_ONLY_SQLSTATE) == 0)
        postgres_disconnect(self, "");
}

static void take_rows(const PGresult *result, const struct reader *reader)
{
    struct db_row row;

    row.count = smaller((size_t)PQnfields(result), DB_COLUMNS_MAX);
    for (int at = 0; reader->read && at < PQntuples(result); at++) {
        for (int i = 0; i < (int)row.count; i++) {
            row.names[i] = PQfname(result, i);
            row.values[i] = PQgetvalue(result, at, i);
        }
        reader->read(reader->context, &row);
    }
}

/* Each statement has a reader, except that the last reader serves all that are left. */
static void run(struct postgres_db *self, const char *script, const struct reader *readers,
                size_t count)
{
    int64_t deadline = clock_now() + self->patience;
    size_t done = 0;

    if (!PQsendQuery(self->connection, script))
        postgres_disconnect(self, PQerrorMessage(self->connection));
    for (PGresult *result; (result = next_result(self, deadline)); PQclear(result)) {
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK)
            take_rows(result, &readers[smaller(done++, count - 1)]);
        else
            take_error(self, result);
    }
}

int64_t postgres_ask(struct postgres_db *self, const char *script)
{
    int64_t answer = 0;

    if (!self->db.failed)
        run(self, script, &(struct reader){db_read_integer, &answer}, 1);
    return answer;
}

void postgres_flush(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;

    if (self->pending_count > 0 && !db->failed)
        run(self, self->script.at, self->pending, self->pending_count);
    self->pending_count = 0;
    self->script = TEXT_OVER(self->script_room);
}

static const char *text_of(enum sql sql)
{
    return sql_statements[sql].postgres ? sql_statements[sql].postgres : sql_statements[sql].text;
}

void postgres_prepare_all(struct postgres_db *self)
{
    for (enum sql sql = 0; sql < SQL_STATEMENTS; sql++)
        if (sql_statements[sql].parameters > 0)
            text_printf(&self->script, "PREPARE s%u AS %s;", sql, text_of(sql));
    postgres_ask(self, self->script.at);
    self->script = TEXT_OVER(self->script_room);
}

static void add_literal(struct postgres_db *self, const char *value)
{
    struct text *script = &self->script;
    int invalid;

    text_add(script, "'");
    script->length += PQescapeStringConn(self->connection, script->at + script->length, value,
                                         strlen(value), &invalid);
    text_add(script, "'");
    if (invalid)
        fail_with(self, PQerrorMessage(self->connection));
}

/* The script must have room. */
static void add_statement(struct postgres_db *self, enum sql sql, const char *const parameters[],
                          struct reader reader)
{
    int count = sql_statements[sql].parameters;

    if (count == 0)
        text_add(&self->script, text_of(sql));
    else
        text_printf(&self->script, "EXECUTE s%u", sql);
    for (int i = 0; i < count; i++) {
        text_add(&self->script, i ? "," : "(");
        add_literal(self, parameters[i]);
    }
    text_add(&self->script, count ? ");" : ";");
    self->pending[self->pending_count++] = reader;
}

/* For a statement that is longer than the usual script. Nothing may be pending. */
static void send_alone(struct postgres_db *self, enum sql sql, const char *const parameters[],
                       struct reader reader, size_t longest)
{
    char *room = malloc(longest);

    if (!room) {
        db_fail(&self->db, "out of memory");
        return;
    }
    self->script = text_over(room, longest);
    add_statement(self, sql, parameters, reader);
    postgres_flush(&self->db);
    free(room);
}

void postgres_send(struct db *db, enum sql sql, const char *const parameters[], db_row_reader *read,
                   void *context)
{
    struct postgres_db *self = (struct postgres_db *)db;
    size_t longest = strlen(text_of(sql)) + 32;

    for (int i = 0; i < sql_statements[sql].parameters; i++)
        longest += 2 * strlen(parameters[i]) + 4;
    if (self->pending_count == PENDING_MAX || longest > self->script.capacity - self->script.length)
        postgres_flush(db);
    if (!self->connection)
        fail_with(self, self->why_away);
    if (db->failed)
        return;

    if (longest > self->script.capacity)
        send_alone(self, sql, parameters, (struct reader){read, context}, longest);
    else
        add_statement(self, sql, parameters, (struct reader){read, context});
}

enum db_outcome postgres_commit(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;

    self->warned = false;
    db_run(db, SQL_COMMIT, NULL);
    postgres_flush(db);
    /* A cancelled wait for the standby only warns, though the commit may then be lost. */
    if (self->warned)
        db_fail(db, "the commit gave a warning, so a standby may not have it");
    if (!db->failed)
        return DB_COMMITTED;
    return self->connection && PQtransactionStatus(self->connection) == PQTRANS_INERROR
               ? DB_NOT_COMMITTED
               : DB_UNKNOWN;
}

void postgres_rollback(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;

    postgres_flush(db);
    if (self->connection && PQtransactionStatus(self->connection) != PQTRANS_IDLE)
        run(self, text_of(SQL_ROLLBACK), &(struct reader){0}, 1);
}

static void note_warning(void *context, const PGresult *notice)
{
    struct postgres_db *self = context;
    const char *severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);

    self->warned |= severity && strcmp(severity, "WARNING") == 0;
}

void postgres_attach(struct postgres_db *self)
{
    PQsetNoticeReceiver(self->connection, note_warning, self);
    PQsetnonblocking(self->connection, true);
    self->script = TEXT_OVER(self->script_room);
}
