/* Finds a writable PostgreSQL server, sets up the session, and migrates the schema. */
#include <stdlib.h>

#include "base/log.h"
#include "store/db/migrations.h"
#include "store/db/open.h"
#include "store/db/postgres.h"

#define CONNECT_SECONDS 2

/*
 * Whatever the role or database prefers, a commit must be durable and its warnings heard. Plans
 * made while a table was tiny would scan it once it has grown. A dead host must lose its locks.
 */
#define SETTINGS                                                            \
    "SET synchronous_commit = on; SET client_min_messages = warning;"       \
    "SET enable_seqscan = off; SET jit = off; SET tcp_user_timeout = '5s';" \
    "SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3"

/* An error's report must not quote a statement's parameters. Version 12 has no such setting. */
#define HIDE_PARAMETERS                                     \
    "SELECT set_config(name, '0', false) FROM pg_settings " \
    "WHERE name = 'log_parameter_max_length_on_error'"

/*
 * A daemon that freezes, or whose death a proxy hides, must lose its locks too. The advisory lock
 * holds nobody up: it marks the session as a daemon's, for END_STALLED_SESSIONS.
 */
#define SERVE_SETTINGS                                                         \
    "SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '5s';" \
    "SELECT pg_advisory_lock_shared(1919838052, 1)"

/*
 * A session that has had half of a pipeline counts as active, so no time-out of the server's ends
 * it. Once its daemon's patience, $1 seconds, has run out, whoever it may be blocking does.
 */
#define END_STALLED_SESSIONS                                                                     \
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = current_user"        \
    " AND datname = current_database() AND state = 'active' AND wait_event_type = 'Client'"      \
    " AND state_change < now() - make_interval(secs => $1) AND pid IN (SELECT pid FROM pg_locks" \
    " WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (1919838052, 1, 2))"

/* A session that waits for a standby never notices that we have gone, and would keep its locks. */
#define END_ABANDONED_SESSION                                               \
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1" \
    " AND usename = current_user AND wait_event = 'SyncRep'"

/* The lock makes daemons that start together take turns. Its number is "rngd" in ASCII. */
#define FIND_SCHEMA                                                                   \
    "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(1919838052);" \
    "SELECT count(*) FROM pg_catalog.pg_class WHERE relname = 'rngd_version' AND "    \
    "pg_table_is_visible(oid)"

static void migrate(struct postgres_db *self, int64_t version)
{
    int64_t usual_patience = self->patience;

    if (version > 0)
        log_line(LOG_INFO, "migrating %s to version %d", self->db.name, STORE_VERSION);
    self->patience = ADMIN_PATIENCE;
    postgres_ask(self, "SET LOCAL statement_timeout = 0; SET LOCAL enable_seqscan = on");
    for (; version < STORE_VERSION; version++)
        postgres_ask(self, migrations[version].postgres);
    self->patience = usual_patience;
    postgres_run_with(self, "UPDATE rngd_version SET version = $1", STORE_VERSION);
}

static void set_up_schema(struct postgres_db *self)
{
    bool exists = postgres_ask(self, FIND_SCHEMA);
    int64_t version = exists ? postgres_ask(self, "SELECT max(version) FROM rngd_version") : 0;

    if (self->db.failed)
        return;
    if (!exists && self->use == DB_INSPECT)
        db_fail(&self->db, "the database holds no rngd store");
    if (version < 0 || version > STORE_VERSION)
        db_fail(&self->db, STORE_VERSION_REFUSAL, (long long)version, STORE_VERSION);
    self->refused = self->db.failed;
    if (!self->refused && version < STORE_VERSION)
        migrate(self, version);
    postgres_ask(self, "COMMIT");
}

static void end_stalled_sessions_if_blocked(struct postgres_db *self)
{
    if (self->blocked)
        postgres_run_with(self, END_STALLED_SESSIONS, SERVE_PATIENCE / SECOND);
    self->blocked = false;
}

static void set_up_session(struct postgres_db *self)
{
    postgres_attach(self);
    postgres_ask(self, SETTINGS ";" HIDE_PARAMETERS);
    if (self->use == DB_SERVE)
        postgres_ask(self, SERVE_SETTINGS);
    if (self->abandoned)
        postgres_run_with(self, END_ABANDONED_SESSION, self->abandoned);
    end_stalled_sessions_if_blocked(self);
    /* Under a pooler, PQbackendPID() is a number of the pooler's own. */
    if (!self->db.failed)
        self->backend = postgres_ask(self, "SELECT pg_backend_pid()");
    set_up_schema(self);

    /* After a time-out, the database counts as away until a commit gets through. */
    if (self->abandoned)
        postgres_ask(self, "UPDATE rngd_version SET version = version");
    if (!self->db.failed)
        self->abandoned = 0;
    postgres_prepare_all(self);
}

static void connect_to_server(struct postgres_db *self)
{
    /* The URL comes last, so that it overrides the rest. */
    static const char *const keywords[] = {"connect_timeout", "target_session_attrs",
                                           "fallback_application_name", "dbname", NULL};
    struct db_digits timeout = db_digits(CONNECT_SECONDS);
    const char *const values[] = {timeout.text, "read-write", "rngd-server", self->url, NULL};

    self->db.away = self->refused = false;
    self->connection = PQconnectdbParams(keywords, values, true);
    if (PQstatus(self->connection) != CONNECTION_OK)
        postgres_disconnect(self, PQerrorMessage(self->connection));
    else
        set_up_session(self);
}

static void reconnect(struct db *db)
{
    struct postgres_db *self = (struct postgres_db *)db;

    if (!self->connection)
        connect_to_server(self);
    else
        end_stalled_sessions_if_blocked(self);
    if (self->use == DB_SERVE &&
        postgres_ask(self, "SELECT current_setting('transaction_read_only')::boolean::integer"))
        db_fail(db, "the server takes no writes");
    if (db->failed)
        postgres_disconnect(self, "");
}

static void close_db(struct db *db)
{
    PQfinish(((struct postgres_db *)db)->connection);
    free(db);
}

static const struct db_driver driver = {.send = postgres_send,
                                        .flush = postgres_flush,
                                        .commit = postgres_commit,
                                        .rollback = postgres_rollback,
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

/* Only a connection made in steps can be told to put the SQLSTATE in its message. */
static bool turns_us_down(PGconn *trial)
{
    PostgresPollingStatusType step = PGRES_POLLING_WRITING;
    int64_t deadline = clock_now() + CONNECT_SECONDS * SECOND;

    PQsetErrorVerbosity(trial, PQERRORS_SQLSTATE);
    while (PQstatus(trial) != CONNECTION_BAD && step != PGRES_POLLING_OK) {
        if (!postgres_wait(trial, step == PGRES_POLLING_WRITING, deadline))
            return false;
        step = PQconnectPoll(trial);
    }

    const char *last_word = strrchr(PQerrorMessage(trial), ' ');
    return step != PGRES_POLLING_OK && !(last_word && postgres_is_passing(last_word + 1));
}

/* Whether a server is up and turns us down, as opposed to being down, busy, or only a standby. */
static bool is_refused(const struct postgres_db *self)
{
    static const char *const keywords[] = {"connect_timeout", "dbname", "target_session_attrs",
                                           NULL};
    struct db_digits timeout = db_digits(CONNECT_SECONDS);
    const char *const values[] = {timeout.text, self->url, "any", NULL};

    if (PQpingParams(keywords, values, true) != PQPING_OK)
        return false;

    PGconn *trial = PQconnectStartParams(keywords, values, true);
    bool refused = trial && turns_us_down(trial);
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
    self->patience = use == DB_SERVE ? SERVE_PATIENCE : ADMIN_PATIENCE;
    if (!describe(url, &name)) {
        free(self);
        return NULL;
    }

    int64_t silent_by = clock_now() + CONNECT_SECONDS * SECOND;
    reconnect(&self->db);
    self->db.failed = false;
    if (self->connection)
        return &self->db;
    /* A daemon waits for a database that is away. One that is up and refuses needs a person. */
    if (use == DB_SERVE && !self->refused && (clock_now() >= silent_by || !is_refused(self))) {
        log_line(LOG_WARNING, "waiting for %s: %s", self->db.name, self->why_away);
        return &self->db;
    }
    log_line(LOG_ERR, "cannot use %s: %s", self->db.name, self->why_away);
    free(self);
    return NULL;
}
