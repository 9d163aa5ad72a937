/* The admin commands: keys, backup and restore. */
#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/key_commands.h"
#include "store/backup.h"
#include "store/db/open.h"

static bool back_up(struct db *db, const struct options *options)
{
    return backup_write(db, command_argument(options));
}

static bool check_rewind(const struct options *options)
{
    return options->accept_rewind ||
           log_failure(
               "restoring moves streams back, so values drawn since the backup will be "
               "drawn again. It closes sealed streams for good, and loses their later entries and "
               "any made since, so export those first. Add --accept-rewind to go ahead");
}

static bool restore(struct db *db, const struct options *options)
{
    return backup_restore(db, command_argument(options));
}

static const struct command {
    const char *first, *second, *argument;
    enum db_use use;
    bool (*run)(struct db *db, const struct options *options);
    bool (*check)(const struct options *options); /* before the store is opened. May be NULL */
} commands[] = {
    {"key", "add", "CLIENT", DB_ADMIN, key_add, key_check_request},
    {"key", "list", NULL, DB_INSPECT, key_list, NULL},
    {"key", "revoke", "ID", DB_INSPECT, key_revoke, NULL},
    {"backup", NULL, "FILE", DB_INSPECT, back_up, NULL},
    {"restore", NULL, "FILE", DB_REPLACE, restore, check_rewind},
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

int administer(const struct options *options)
{
    const struct command *command = find_command(&options->words);

    if (!command || (command->check && !command->check(options)))
        return EXIT_USAGE;

    struct db *db = db_open(options->state_dir, options->store, command->use);
    if (!db)
        return EXIT_FAILURE;
    log_line(LOG_INFO, "using the store at %s", db->name);
    bool done = command->run(db, options);
    db_close(db);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
