/*
 * The shared store's driver, with a deadline on every wait.
 *
 * Every value is a bound parameter, since the server shows a statement's text in its log and in
 * pg_stat_activity. A flush is one pipeline, and so one round trip.
 */
#include "store/db/postgres.h"

#include <poll.h>

#include "base/heartbeat.h"

#define READ_ONLY_SQLSTATE "25006"
#define LOCK_TIMEOUT_SQLSTATE "55P03"

/* Past this much, a pipeline is flushed. That bounds libpq's buffer, and the wait for an answer. */
#define PENDING_BYTES_MAX (1 << 19)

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
    self->pending_count = self->pending_bytes = 0;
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
    self->blocked |= sqlstate && strcmp(sqlstate, LOCK_TIMEOUT_SQLSTATE) == 0;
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

/* Those of one script, or of one step of a pipeline. */
static void take_results(struct postgres_db *self, struct reader reader, int64_t deadline)
{
    for (PGresult *result; (result = next_result(self, deadline)); PQclear(result)) {
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK)
            take_rows(result, &reader);
        else if (status != PGRES_PIPELINE_SYNC && status != PGRES_PIPELINE_ABORTED)
            take_error(self, result);
    }
}

/* Takes what a call of libpq's returned, and goes away if that failed. */
static bool check(struct postgres_db *self, int succeeded)
{
    if (!succeeded)
        postgres_disconnect(self, PQerrorMessage(self->connection));
    return succeeded;
}

static int64_t take_answer(struct postgres_db *self, int sent)
{
    int64_t answer = 0;

    if (check(self, sent))
        take_results(self, (struct reader){db_read_integer, &answer}, clock_now() + self->patience);
    return answer;
}

int64_t postgres_ask(struct postgres_db *self, const char *script)
{
    return self->db.failed ? 0 : take_answer(self, PQsendQuery(self->connection, script));
}

void postgres_run_with(struct postgres_db *self, const char *statement, int64_t parameter)
{
    const struct db_digits digits = db_digits(parameter);

    if (!self->db.failed)
        take_answer(self, PQsendQueryParams(self->connection, statement, 1, NULL,
                                            DB_PARAMETERS(digits.text), NULL, NULL, 0));
}

void postgres_flush(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;
    const int64_t deadline = clock_now() + self->patience;
    const bool is_wanted = !db->failed;
    const struct reader nobody = {0};

    if (self->pending_count == 0 || !check(self, PQpipelineSync(self->connection)))
        return;
    for (size_t i = 0; i < self->pending_count; i++)
        take_results(self, is_wanted ? self->pending[i] : nobody, deadline);
    take_results(self, nobody, deadline); /* the sync's own */
    self->pending_count = self->pending_bytes = 0;
    if (self->connection)
        check(self, PQexitPipelineMode(self->connection));
}

/* Whether the pipeline can take another step. */
static bool make_room(struct postgres_db *self)
{
    if (self->pending_count == PENDING_MAX || self->pending_bytes > PENDING_BYTES_MAX)
        postgres_flush(&self->db);
    if (!self->connection)
        fail_with(self, self->why_away);
    return !self->db.failed && check(self, PQenterPipelineMode(self->connection));
}

static const char *text_of(enum sql sql)
{
    return sql_statements[sql].postgres ? sql_statements[sql].postgres : sql_statements[sql].text;
}

/* A prepared statement is named by its number. */
void postgres_prepare_all(struct postgres_db *self)
{
    for (enum sql sql = 0; sql < SQL_STATEMENTS && make_room(self); sql++)
        if (check(self,
                  PQsendPrepare(self->connection, db_digits(sql).text, text_of(sql), 0, NULL)))
            self->pending[self->pending_count++] = (struct reader){0};
    postgres_flush(&self->db);
}

void postgres_send(struct db *db, enum sql sql, const char *const parameters[], db_row_reader *read,
                   void *context)
{
    struct postgres_db *self = (struct postgres_db *)db;
    const int count = sql_statements[sql].parameters;

    if (!make_room(self) || !check(self, PQsendQueryPrepared(self->connection, db_digits(sql).text,
                                                             count, parameters, NULL, NULL, 0)))
        return;
    self->pending[self->pending_count++] = (struct reader){read, context};
    for (int i = 0; i < count; i++)
        self->pending_bytes += strlen(parameters[i]);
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
        take_answer(self, PQsendQuery(self->connection, text_of(SQL_ROLLBACK)));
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
}
