/* API keys. The store holds only their hashes; the daemon checks against a copy in memory. */
#ifndef RNGD_KEYRING_H
#define RNGD_KEYRING_H

#include "store/operation.h"

/* A key is "rngd_ID_SECRET". The ID is public: `key list` shows it, and `key revoke` takes it. */
#define KEY_PREFIX "rngd_"
#define KEY_SECRET_DIGITS 48
#define KEY_LENGTH (sizeof KEY_PREFIX + KEY_ID_DIGITS + KEY_SECRET_DIGITS)

#define NEVER_EXPIRES INT64_MAX

/* Each may do all that those before it may. */
enum role {
    ROLE_READ,
    ROLE_DRAW,
    ROLE_ADMIN,
};

extern const struct names role_names;

struct key_record {
    char id[KEY_ID_DIGITS + 1];
    char hash[65];
    char client[CLIENT_NAME_MAX];
    enum role role;
    char prefix[STREAM_NAME_MAX]; /* of the streams that it reaches */
    int64_t created, expires;     /* seconds since 1970 */
    bool is_revoked;
};

/* Makes a key, and puts its ID and hash in the record. */
bool key_generate(char key[KEY_LENGTH + 1], struct key_record *record);

struct key_record key_record_of(const struct db_row *row);
void key_save(struct db *db, const struct key_record *record);

static inline bool key_has_expired(const struct key_record *record, int64_t now)
{
    return now >= record->expires;
}

enum key_use {
    KEYS_UNREAD,
    KEYS_NEVER_USED,
    KEYS_IN_USE,
};

struct keyring {
    pthread_rwlock_t lock;
    struct key_record *records; /* the unrevoked ones, sorted by ID */
    size_t count;
    int64_t revision;
    _Atomic enum key_use use;
};

void keyring_init(struct keyring *keyring);
void keyring_destroy(struct keyring *keyring);

/* Reads the keys again if they have changed. On failure the old ones stay. */
bool keyring_refresh(struct keyring *keyring, struct db *db);

/* Finds a key that is not revoked, though it may have expired. Any thread may call this. */
bool keyring_identify(struct keyring *keyring, struct span key, struct key_record *record);

#endif
