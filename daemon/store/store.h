/* The store as the daemon sees it: one writer thread, which alone talks to the database. */
#ifndef RNGD_STORE_H
#define RNGD_STORE_H

#include "store/keyring.h"
#include "store/stream.h"

struct store;

/* The store borrows the connection until store_stop(). NULL on failure. */
struct store *store_start(struct db *db, struct store_limits limits);

/* Answers what was submitted, then frees the store. Accepts NULL. */
void store_stop(struct store *store);

/* Any thread may call these. None waits. */
void store_submit(struct store *store, struct operation *operation);
bool store_is_ready(const struct store *store);
struct keyring *store_keyring(struct store *store);

#endif
