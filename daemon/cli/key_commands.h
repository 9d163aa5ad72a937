/* The admin commands for API keys. Each logs its failure. */
#ifndef RNGD_KEY_COMMANDS_H
#define RNGD_KEY_COMMANDS_H

#include "base/options.h"
#include "store/db/db.h"

/* Whether key_add() would take the command line. */
bool key_check_request(const struct options *options);

bool key_add(struct db *db, const struct options *options);
bool key_list(struct db *db, const struct options *options);
bool key_revoke(struct db *db, const struct options *options);

#endif
