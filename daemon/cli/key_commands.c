#include "cli/key_commands.h"

#include <time.h>

#include "base/log.h"
#include "base/timestamp.h"
#include "cli/command_line.h"
#include "store/db/tables.h"
#include "store/keyring.h"

static bool commit(struct db *db)
{
    return db_commit(db) == DB_COMMITTED || log_failure("cannot use %s: %s", db->name, db->error);
}

static bool is_client_name(const char *name)
{
    size_t length = strspn(name, ALPHANUMERICS "._-:@");
    return length > 0 && length < CLIENT_NAME_MAX && !name[length];
}

/* If the last were to win, as with other options, a key could get more than was meant. */
static bool check_once(const struct option_list *given, const char *name)
{
    return given->count <= 1 ||
           log_failure("--%s is given twice; a key has one, so add a key for each", name);
}

static bool read_request(const struct options *options, struct key_record *record)
{
    const char *client = command_argument(options);
    const char *role_name = options->role.at[0], *when = options->expires.at[0];
    const char *prefix = options->streams.count ? options->streams.at[0] : "";
    size_t role = ROLE_ADMIN;
    int64_t expires = NEVER_EXPIRES;

    if (!is_client_name(client))
        return log_failure("a client's name is 1 to 128 of A-Z a-z 0-9 . _ - : @");
    if (!check_once(&options->role, "role") || !check_once(&options->streams, "streams") ||
        !check_once(&options->expires, "expires"))
        return false;
    if (role_name && !names_find(&role_names, span_of(role_name), &role))
        return log_failure("--role: \"%s\" must be read, draw or admin", role_name);
    if (*prefix && !is_stream_name(span_of(prefix)))
        return log_failure("--streams: \"%s\" must be the start of a stream's name, with no "
                           "wildcard: a letter or digit, then up to 127 of A-Z a-z 0-9 . _ -",
                           prefix);
    if (when && !timestamp_read(when, &expires))
        return log_failure("--expires: \"%s\" must be a date such as 2031-05-17, or a time with "
                           "its zone, such as 2031-05-17T09:30:00Z or 2031-05-17T09:30:00+02:00",
                           when);

    *record =
        (struct key_record){.role = (enum role)role, .created = time(NULL), .expires = expires};
    COPY_STRING(record->client, client);
    COPY_STRING(record->prefix, prefix);
    return true;
}

bool key_check_request(const struct options *options)
{
    return read_request(options, &(struct key_record){0});
}

bool key_add(struct db *db, const struct options *options)
{
    char key[KEY_LENGTH + 1];
    struct key_record record;

    if (!read_request(options, &record))
        return false;
    if (!key_generate(key, &record))
        return log_failure("OpenSSL could not supply a key");
    db_run(db, SQL_BEGIN, NULL);
    key_save(db, &record);
    /* A key that nobody saw would only lock everyone out, so it is shown before it counts. */
    if (db_flush(db) && (puts(key) < 0 || fflush(stdout) != 0))
        return log_failure("cannot write the key, so it was not added: %m");
    if (!commit(db))
        return false;

    log_line(LOG_INFO, "added key %s for %s; it cannot be shown again", record.id, record.client);
    if (key_has_expired(&record, record.created))
        log_line(LOG_WARNING, "it has already expired, at %s", timestamp_of(record.expires).text);
    else if (record.expires != NEVER_EXPIRES)
        log_line(LOG_INFO, "it expires at %s", timestamp_of(record.expires).text);
    return true;
}

static const char *standing_of(const struct key_record *key)
{
    return key->is_revoked ? "revoked" : key_has_expired(key, time(NULL)) ? "expired" : "active";
}

static void print_key(void *context, const struct db_row *row)
{
    const struct key_record key = key_record_of(row);

    printf("%s\t%s\t%s\t%s\t%s\t%s*\t%s\n", key.id, key.client, timestamp_of(key.created).text,
           table_row_is_sound(context, &keys_table, row) ? standing_of(&key) : "damaged",
           role_names.at[key.role], key.prefix,
           key.expires == NEVER_EXPIRES ? "never" : timestamp_of(key.expires).text);
}

bool key_list(struct db *db, const struct options *options)
{
    (void)options;
    db_run(db, SQL_BEGIN_SNAPSHOT, NULL);
    db_query(db, SQL_LIST_KEYS, NULL, print_key, db);
    return commit(db);
}

static void keep_key(void *context, const struct db_row *row)
{
    *(struct key_record *)context = key_record_of(row);
}

bool key_revoke(struct db *db, const struct options *options)
{
    /* Whoever has found a leaked key will paste it whole. Only its ID is ever shown. */
    const char *given = command_argument(options);
    bool whole = span_starts_with(span_of(given), KEY_PREFIX);
    char id[KEY_ID_DIGITS + 2];
    struct key_record found = {0};

    text_copy(id, whole ? KEY_ID_DIGITS + 1 : sizeof id,
              whole ? given + strlen(KEY_PREFIX) : given);
    db_run(db, SQL_BEGIN, NULL);
    db_query(db, SQL_READ_KEY, DB_PARAMETERS(id), keep_key, &found);
    if (db_flush(db) && found.id[0]) {
        found.is_revoked = true;
        key_save(db, &found);
    }
    if (!commit(db))
        return false;
    if (!found.id[0])
        return log_failure("no key has the ID \"%s\"; `rngd-server key list` shows them", id);
    log_line(LOG_INFO, "revoked key %s", id);
    return true;
}
