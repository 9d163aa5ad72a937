#include "store/db/sql.h"

#define STRING(x) #x
#define LIMIT_TO(rows) " LIMIT " STRING(rows)
#define PAGE LIMIT_TO(SQL_PAGE_ROWS)

#define ERA_KEYS "FROM rngd_retries WHERE client = $1 AND era = $2"
#define READ_CLIENT "SELECT streams, retries FROM rngd_clients WHERE name = $1"
#define READ_STREAM \
    "SELECT origin, state, tag, era FROM rngd_streams WHERE client = $1 AND name = $2"

/* SQLite has no row locks: its BEGIN IMMEDIATE locks the whole file. */
const struct statement sql_statements[SQL_STATEMENTS] = {
    [SQL_BEGIN] = {0, .text = "BEGIN IMMEDIATE",
                   .postgres = "BEGIN ISOLATION LEVEL READ COMMITTED"},
    [SQL_BEGIN_SNAPSHOT] = {0, .text = "BEGIN",
                            .postgres = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"},
    [SQL_COMMIT] = {0, .text = "COMMIT"},
    [SQL_ROLLBACK] = {0, .text = "ROLLBACK"},

    [SQL_ADD_CLIENT] = {1, .text =
                               "INSERT INTO rngd_clients VALUES ($1, 0, 0) ON CONFLICT DO NOTHING"},
    [SQL_LOCK_CLIENT] = {1, .text = READ_CLIENT, .postgres = READ_CLIENT " FOR UPDATE"},
    [SQL_COUNT_CHANGES] = {3, .text = "UPDATE rngd_clients SET streams = streams + $2,"
                                      " retries = retries + $3 WHERE name = $1"},

    [SQL_READ_STREAM] = {2, .text = READ_STREAM},
    [SQL_LOCK_STREAM] = {2, .text = READ_STREAM, .postgres = READ_STREAM " FOR UPDATE"},
    [SQL_SAVE_STREAM] = {6, .text = "INSERT INTO rngd_streams VALUES ($1, $2, $3, $4, $5, $6)"
                                    " ON CONFLICT (client, name) DO UPDATE"
                                    " SET origin = $3, state = $4, tag = $5, era = $6"},
    [SQL_DELETE_STREAM] = {2, .text = "DELETE FROM rngd_streams WHERE client = $1 AND name = $2"},
    [SQL_LIST_STREAMS] = {3,
                          .text =
                              "SELECT name, state FROM rngd_streams WHERE client = $1 AND name > $2"
                              " ORDER BY name LIMIT $3"},

    [SQL_READ_RETRY] = {3, .text =
                               "SELECT fingerprint, start, expires FROM rngd_retries"
                               " WHERE client = $1 AND key = $3 AND era ="
                               " (SELECT era FROM rngd_streams WHERE client = $1 AND name = $2)"},
    [SQL_SAVE_RETRY] = {6, .text = "INSERT INTO rngd_retries VALUES ($1, $2, $3, $4, $5, $6)"
                                   " ON CONFLICT (client, era, key) DO UPDATE"
                                   " SET fingerprint = $4, start = $5, expires = $6"},
    [SQL_FORGET_RETRIES] = {2, .text = "DELETE FROM rngd_retries WHERE client = $1 AND era = $2"
                                       " AND key IN (SELECT key " ERA_KEYS " ORDER BY key" PAGE ")"
                                       " RETURNING 1"},
    [SQL_NOTE_FORGOTTEN] = {2, .text = "INSERT INTO rngd_forgotten SELECT client, era " ERA_KEYS
                                       " ORDER BY key LIMIT 1"},
    [SQL_FIND_FORGOTTEN] = {0, .text = "SELECT * FROM rngd_forgotten ORDER BY client, era LIMIT 1"},
    [SQL_DROP_FORGOTTEN] = {2, .text = "DELETE FROM rngd_forgotten WHERE client = $1 AND era = $2"},
    [SQL_FIND_EXPIRED] = {1, .text = "SELECT client FROM rngd_retries WHERE expires <= $1"
                                     " ORDER BY expires LIMIT 1"},
    [SQL_EXPIRE_RETRIES] = {2, .text = "DELETE FROM rngd_retries WHERE (client, era, key) IN"
                                       " (SELECT * FROM (SELECT client, era, key FROM rngd_retries"
                                       " WHERE expires <= $2 ORDER BY expires" PAGE ") AS oldest"
                                       " WHERE client = $1) RETURNING 1"},

    /* Keys are never deleted, so this grows with each change, and is 0 until the first. */
    [SQL_KEYS_REVISION] = {0, .text = "SELECT count(*) + coalesce(sum(revoked), 0) FROM rngd_keys"},
    [SQL_LIST_KEYS] = {0, .text = "SELECT id, client, hash, created, revoked FROM rngd_keys"
                                  " ORDER BY created, id"},
    [SQL_SAVE_KEY] = {5, .text = "INSERT INTO rngd_keys VALUES ($1, $2, $3, $4, $5)"},
    [SQL_REVOKE_KEY] = {1,
                        .text = "UPDATE rngd_keys SET revoked = 1 WHERE id = $1 RETURNING client"},

    [SQL_LOCK_TABLES] = {0, .text = "SELECT 1",
                         .postgres = "LOCK rngd_clients, rngd_streams, rngd_retries,"
                                     " rngd_forgotten, rngd_keys"
                                     " IN EXCLUSIVE MODE"},
    [SQL_CLEAR_CLIENTS] = {0, .text = "DELETE FROM rngd_clients"},
    [SQL_CLEAR_STREAMS] = {0, .text = "DELETE FROM rngd_streams"},
    [SQL_CLEAR_FORGOTTEN] = {0, .text = "DELETE FROM rngd_forgotten"},
    [SQL_CLEAR_RETRIES] = {0, .text = "DELETE FROM rngd_retries"},
    [SQL_PAGE_CLIENTS] = {1,
                          .text = "SELECT * FROM rngd_clients WHERE name > $1 ORDER BY name" PAGE},
    [SQL_PAGE_STREAMS] = {2, .text = "SELECT * FROM rngd_streams WHERE (client, name) > ($1, $2)"
                                     " ORDER BY client, name" PAGE},
    [SQL_PAGE_RETRIES] = {3,
                          .text =
                              "SELECT * FROM rngd_retries WHERE (client, era, key) > ($1, $2, $3)"
                              " ORDER BY client, era, key" PAGE},
    [SQL_PAGE_KEYS] = {1, .text = "SELECT * FROM rngd_keys WHERE id > $1 ORDER BY id" PAGE},
    [SQL_SAVE_CLIENT] = {3, .text = "INSERT INTO rngd_clients VALUES ($1, $2, $3)"},
};
