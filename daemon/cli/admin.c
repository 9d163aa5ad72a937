/* The admin commands: keys, backup and restore. */
#include <stdlib.h>
#include <time.h>

#include "base/log.h"
#include "cli/commands.h"
#include "store/backup.h"
#include "store/db/open.h"
#include "store/db/tables.h"
#include "store/keyring.h"

static bool commit(struct db *db)
{
    return db_commit(db) == DB_COMMITTED || log_failure("cannot use %s: %s", db->name, db->error);
}

static void save_key(struct db *db, const struct key_record *key, int64_t created, bool revoked)
{
    table_save(db, &keys_table,
               DB_PARAMETERS(key->id, key->client, key->hash, db_digits(created).text,
                             db_digits(revoked).text));
}

static bool add_key(struct db *db, const char *client)
{
    char key[KEY_LENGTH + 1];
    struct key_record record;

    if (!key_generate(client, key, &record))
        return log_failure("OpenSSL could not supply a key");
    db_run(db, SQL_BEGIN, NULL);
    save_key(db, &record, time(NULL), false);
    /* A key that nobody saw would only lock everyone out, so it is shown before it counts. */
    if (db_flush(db) && (puts(key) < 0 || fflush(stdout) != 0))
        return log_failure("cannot write the key, so it was not added: %m");
    if (!commit(db))
        return false;
    log_line(LOG_INFO, "added key %s for %s; it cannot be shown again", record.id, client);
    return true;
}

static void print_key(void *context, const struct db_row *row)
{
    const char *status = db_integer(row, "is_revoked") ? "revoked" : "active";
    time_t created = db_integer(row, "created");
    struct tm parts;
    char date[32] = "";

    if (gmtime_r(&created, &parts))
        strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &parts);
    printf("%s\t%s\t%s\t%s\n", db_text(row, "id"), db_text(row, "client_name"), date,
           table_row_is_sound(context, &keys_table, row) ? status : "damaged");
}

static bool list_keys(struct db *db, const char *unused)
{
    (void)unused;
    db_run(db, SQL_BEGIN_SNAPSHOT, NULL);
    db_query(db, SQL_LIST_KEYS, NULL, print_key, db);
    return commit(db);
}

struct found_key {
    struct key_record record;
    int64_t created;
};

static void keep_key(void *context, const struct db_row *row)
{
    struct found_key *found = context;

    found->record = key_record_of(row);
    found->created = db_integer(row, "created");
}

static bool revoke_key(struct db *db, const char *given)
{
    /* Whoever has found a leaked key will paste it whole. Only its ID is ever shown. */
    bool whole = span_starts_with(span_of(given), KEY_PREFIX);
    char id[KEY_ID_DIGITS + 2];
    struct found_key found = {0};

    text_copy(id, whole ? KEY_ID_DIGITS + 1 : sizeof id,
              whole ? given + strlen(KEY_PREFIX) : given);
    db_run(db, SQL_BEGIN, NULL);
    db_query(db, SQL_READ_KEY, DB_PARAMETERS(id), keep_key, &found);
    if (db_flush(db) && found.record.id[0])
        save_key(db, &found.record, found.created, true);
    if (!commit(db))
        return false;
    if (!found.record.id[0])
        return log_failure("no key has the ID \"%s\"; `rngd-server key list` shows them", id);
    log_line(LOG_INFO, "revoked key %s", id);
    return true;
}

static const struct command {
    const char *first, *second, *argument;
    enum db_use use;
    bool (*run)(struct db *db, const char *argument);
} commands[] = {
    {"key", "add", "CLIENT", DB_ADMIN, add_key},
    {"key", "list", NULL, DB_INSPECT, list_keys},
    {"key", "revoke", "ID", DB_INSPECT, revoke_key},
    {"backup", NULL, "FILE", DB_INSPECT, backup_write},
    {"restore", NULL, "FILE", DB_REPLACE, backup_restore},
};

static const struct command *find_command(const struct option_list *words)
{
    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        size_t length = 1U + (command->second != NULL) + (command->argument != NULL);
        if (words->count == length && strcmp(words->at[0], command->first) == 0 &&
            (!command->second || strcmp(words->at[1], command->second) == 0))
            return command;
    }
    log_line(LOG_ERR, "the commands are: key add CLIENT, key list, key revoke ID, backup FILE, and "
                      "restore FILE --accept-rewind");
    return NULL;
}

static bool is_client_name(const char *name)
{
    size_t length = strspn(name, ALPHANUMERICS "._-:@");
    return length > 0 && length < CLIENT_NAME_MAX && !name[length];
}

static bool check_usage(const struct command *command, const struct options *options,
                        const char *argument)
{
    if (command->run == add_key && !is_client_name(argument))
        return log_failure("a client's name is 1 to 128 of A-Z a-z 0-9 . _ - : @");
    if (command->run == backup_restore && !options->accept_rewind)
        return log_failure("restoring moves streams back, so values drawn since the backup will be "
                           "drawn again; add --accept-rewind to go ahead");
    return true;
}

int administer(const struct options *options)
{
    const struct command *command = find_command(&options->words);
    const char *argument = options->words.at[options->words.count - 1];

    if (!command || !check_usage(command, options, argument))
        return EXIT_USAGE;

    struct db *db = db_open(options->state_dir, options->store, command->use);
    if (!db)
        return EXIT_FAILURE;
    log_line(LOG_INFO, "using the store at %s", db->name);
    bool done = command->run(db, argument);
    db_close(db);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
