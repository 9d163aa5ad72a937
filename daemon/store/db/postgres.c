/* The shared store: PostgreSQL through libpq's pipeline mode, with a deadline on every wait. */
#include <errno.h>
#include <libpq-fe.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "store/db/db.h"

#define PIPELINE_MAX 4096
#define SERVE_PATIENCE (3 * SECOND)
#define ADMIN_PATIENCE (600 * SECOND)

/* A daemon that freezes in a transaction must not hold the others' rows for long. */
#define SERVE_SETTINGS "SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '5s';"

/* The lock makes daemons that start together take turns. Its number is "rngd" in ASCII. */
#define FIND_SCHEMA                                                                   \
    "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(1919838052);" \
    "SELECT count(*) FROM pg_catalog.pg_class WHERE relname = 'rngd_version' AND "    \
    "pg_table_is_visible(oid)"

struct postgres_db {
    struct db db;
    PGconn *connection; /* NULL while the database is away */
    enum db_use use;
    char why_away[sizeof((struct db *)0)->error];
    bool warned;
    bool reached;  /* some connection has got as far as the schema */
    int abandoned; /* the process of a session that we stopped waiting for, or 0 */
    size_t pending_count;
    struct reader {
        db_row_reader *read;
        void *context;
    } pending[PIPELINE_MAX];
    char url[];
};

static void fail_with(struct postgres_db *self, const char *message)
{
    db_fail(&self->db, "%.*s", (int)strcspn(message, "\n"), message);
}

static void disconnect(struct postgres_db *self, const char *reason)
{
    fail_with(self, reason);
    COPY_STRING(self->why_away, self->db.error);
    PQfinish(self->connection);
    self->connection = NULL;
    self->db.away = true;
    self->pending_count = 0;
}

/* NULL at the end of a statement's results, or if the connection has just been given up. */
static PGresult *next_result(struct postgres_db *self, int64_t deadline)
{
    while (self->connection && PQisBusy(self->connection)) {
        int unsent = PQflush(self->connection);
        struct pollfd socket = {PQsocket(self->connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        int64_t left = deadline - clock_now();

        if (unsent >= 0 && poll(&socket, 1, left > 0 ? (int)(left / MILLISECOND) + 1 : 0) == 0) {
            self->abandoned = PQbackendPID(self->connection);
            disconnect(self, "the database, or its synchronous standby, did not answer in time");
        } else if (unsent < 0 || !PQconsumeInput(self->connection)) {
            disconnect(self, PQerrorMessage(self->connection));
        }
    }
    return self->connection ? PQgetResult(self->connection) : NULL;
}

static int64_t deadline_from_now(const struct postgres_db *self)
{
    return clock_now() + (self->use == DB_SERVE ? SERVE_PATIENCE : ADMIN_PATIENCE);
}

/* Reads all the results of one statement or script. */
static void receive(struct postgres_db *self, struct reader reader, int64_t deadline)
{
    for (PGresult *result; (result = next_result(self, deadline)); PQclear(result)) {
        ExecStatusType status = PQresultStatus(result);
        if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK)
            fail_with(self, PQresultErrorMessage(result));

        for (int row = 0; reader.read && row < PQntuples(result); row++) {
            const char *columns[SQL_COLUMNS_MAX] = {0};
            for (int i = 0; i < PQnfields(result) && i < SQL_COLUMNS_MAX; i++)
                columns[i] = PQgetvalue(result, row, i);
            reader.read(reader.context, columns);
        }
    }
}

static void flush(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;
    int64_t deadline = deadline_from_now(self);

    if (self->pending_count == 0)
        return;
    if (!PQpipelineSync(self->connection)) {
        disconnect(self, PQerrorMessage(self->connection));
        return;
    }
    for (size_t i = 0; i < self->pending_count; i++)
        receive(self, self->pending[i], deadline);
    self->pending_count = 0;

    PGresult *sync = next_result(self, deadline);
    if (self->connection && PQresultStatus(sync) != PGRES_PIPELINE_SYNC)
        disconnect(self, PQerrorMessage(self->connection));
    PQclear(sync);
}

static void await(struct postgres_db *self, bool sent, struct reader reader)
{
    if (!sent) {
        disconnect(self, PQerrorMessage(self->connection));
        return;
    }
    self->pending[self->pending_count++] = reader;
    if (self->pending_count == PIPELINE_MAX)
        flush(&self->db);
}

static void send_statement(struct db *db, enum sql sql, const char *const parameters[],
                           db_row_reader *read, void *context)
{
    struct postgres_db *self = (struct postgres_db *)db;

    if (!self->connection) {
        fail_with(self, self->why_away);
        return;
    }
    await(self,
          PQsendQueryPrepared(self->connection, db_digits(sql).text, sql_statements[sql].parameters,
                              parameters, NULL, NULL, 0),
          (struct reader){read, context});
}

static enum db_outcome commit(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;

    self->warned = false;
    db_run(db, SQL_COMMIT, NULL);
    flush(db);
    /* A cancelled wait for the standby only warns, though the commit may then be lost. */
    if (self->warned)
        db_fail(db, "the commit gave a warning, so a standby may not have it");
    if (!db->failed)
        return DB_COMMITTED;
    return self->connection && PQtransactionStatus(self->connection) == PQTRANS_INERROR
               ? DB_NOT_COMMITTED
               : DB_UNKNOWN;
}

static void rollback(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;

    flush(db);
    if (self->connection && PQtransactionStatus(self->connection) != PQTRANS_IDLE) {
        send_statement(db, SQL_ROLLBACK, NULL, NULL, NULL);
        flush(db);
    }
}

static void note_warning(void *context, const PGresult *notice)
{
    struct postgres_db *self = context;
    const char *severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);

    self->warned |= severity && strcmp(severity, "WARNING") == 0;
}

/* Before pipeline mode. Returns the first column of the last row, if there is one. */
static int64_t run_script(struct postgres_db *self, const char *script)
{
    int64_t value = 0;

    if (self->db.failed)
        return 0;
    if (PQsendQuery(self->connection, script))
        receive(self, (struct reader){db_read_integer, &value}, deadline_from_now(self));
    else
        fail_with(self, PQerrorMessage(self->connection));
    return value;
}

static void set_up_schema(struct postgres_db *self)
{
    char script[2048];

    if (run_script(self, FIND_SCHEMA) == 0) {
        if (self->use == DB_INSPECT)
            db_fail(&self->db, "the database holds no rngd store");
        snprintf(script, sizeof script,
                 "%s CREATE TABLE rngd_version (version integer PRIMARY KEY);"
                 "INSERT INTO rngd_version VALUES (%d)",
                 SQL_SCHEMA("text COLLATE \"C\" NOT NULL", "bigint NOT NULL", ""), STORE_VERSION);
        run_script(self, script);
    }

    int64_t version = run_script(self, "SELECT max(version) FROM rngd_version; COMMIT");
    if (version != STORE_VERSION)
        db_fail(&self->db, STORE_VERSION_REFUSAL, (long long)version, STORE_VERSION);
}

/*
 * A session that waits for a standby never notices that we have gone, and would keep its locks. End
 * it, and count the database as away until a commit gets through.
 */
static void recover_from_time_out(struct postgres_db *self)
{
    char script[256];

    snprintf(script, sizeof script,
             "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = %d"
             " AND usename = current_user AND wait_event = 'SyncRep'",
             self->abandoned);
    run_script(self, script);
    run_script(self, "UPDATE rngd_version SET version = version");
    if (!self->db.failed)
        self->abandoned = 0;
}

static void set_up_session(struct postgres_db *self)
{
    PQsetNoticeReceiver(self->connection, note_warning, self);
    PQsetnonblocking(self->connection, true);
    /* Whatever the role or database prefers, a commit must be durable and its warnings heard. */
    run_script(self, "SET synchronous_commit = on; SET client_min_messages = warning;"
                     /* Plans made while a table was tiny would scan it once it has grown. */
                     "SET enable_seqscan = off; SET jit = off");
    if (self->use == DB_SERVE)
        run_script(self, SERVE_SETTINGS);
    self->reached = true;
    set_up_schema(self);
    if (self->abandoned)
        recover_from_time_out(self);

    if (!self->db.failed && !PQenterPipelineMode(self->connection))
        fail_with(self, PQerrorMessage(self->connection));
    for (enum sql sql = 0; sql < SQL_STATEMENTS && !self->db.failed; sql++) {
        const struct statement *statement = &sql_statements[sql];
        const char *text = statement->postgres ? statement->postgres : statement->text;
        await(self, PQsendPrepare(self->connection, db_digits(sql).text, text, 0, NULL),
              (struct reader){0});
    }
    flush(&self->db);
}

/* The URL comes last, so that it overrides the rest. */
static const char *const keywords[] = {"connect_timeout", "target_session_attrs",
                                       "fallback_application_name", "dbname", NULL};
#define SETTINGS_WITH(url) ((const char *const[]){"2", "read-write", "rngd-server", url, NULL})

static void reconnect(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;

    if (self->connection)
        return;
    db->away = false;
    self->connection = PQconnectdbParams(keywords, SETTINGS_WITH(self->url), true);
    if (PQstatus(self->connection) == CONNECTION_OK)
        set_up_session(self);
    else
        fail_with(self, PQerrorMessage(self->connection));
    if (db->failed)
        disconnect(self, "");
}

static void close_db(struct db *db)
{
    PQfinish(((struct postgres_db *)db)->connection);
    free(db);
}

static const struct db_driver driver = {.send = send_statement,
                                        .flush = flush,
                                        .commit = commit,
                                        .rollback = rollback,
                                        .reconnect = reconnect,
                                        .close = close_db};

/* libpq's own complaint about a URL may quote the password, so it is never shown. */
static bool describe(const char *url, struct text *name)
{
    static const char *const shown[] = {"service", "host", "port", "dbname", "user"};
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool sound = options != NULL;

    text_add(name, "PostgreSQL");
    for (const PQconninfoOption *option = options; option && option->keyword; option++) {
        if (!option->val)
            continue;
        /* An unescaped @ or / in a password spills the rest of it into these. */
        if (strcmp(option->keyword, "port") == 0)
            sound &= !option->val[strspn(option->val, "0123456789,")];
        if (strcmp(option->keyword, "host") == 0 || strcmp(option->keyword, "dbname") == 0)
            sound &= !*option->val || !strchr(option->val + 1, '@');
        for (size_t i = 0; i < COUNT_OF(shown); i++)
            if (strcmp(option->keyword, shown[i]) == 0)
                text_printf(name, " %s=%s", option->keyword, option->val);
    }
    PQconninfoFree(options);
    return sound || log_failure("--store must be a URL such as postgresql://user@host:5432/database"
                                ", with any @, / or %% in a password percent-encoded");
}

/* Whether a server is up and turns us down, as opposed to being down, busy, or only a standby. */
static bool is_refused(struct postgres_db *self)
{
    static const char *const any_server[] = {"connect_timeout", "dbname", "target_session_attrs",
                                             NULL};
    const char *const settings[] = {"2", self->url, "any", NULL};

    if (self->reached)
        return !self->abandoned;
    if (PQpingParams(any_server, settings, true) != PQPING_OK)
        return false;

    PGconn *trial = PQconnectdbParams(any_server, settings, true);
    bool refused = PQstatus(trial) != CONNECTION_OK;
    PQfinish(trial);
    return refused;
}

struct db *db_open_postgres(const char *url, enum db_use use)
{
    struct postgres_db *self = calloc(1, sizeof *self + strlen(url) + 1);
    if (!self) {
        log_line(LOG_ERR, "out of memory");
        return NULL;
    }

    struct text name = TEXT_OVER(self->db.name);
    text_copy(self->url, strlen(url) + 1, url);
    self->db.driver = &driver;
    self->use = use;
    if (!describe(url, &name)) {
        free(self);
        return NULL;
    }

    reconnect(&self->db);
    self->db.failed = false;
    /* A daemon waits for a database that is away. One that is up and refuses needs a person. */
    if (self->connection || (use == DB_SERVE && !is_refused(self)))
        return &self->db;
    log_line(LOG_ERR, "cannot use %s: %s", self->db.name, self->why_away);
    free(self);
    return NULL;
}
