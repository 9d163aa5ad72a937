/* What each operation does to a stream, within a transaction that batch.c has opened. */
#ifndef RNGD_STREAM_H
#define RNGD_STREAM_H

#include "store/operation.h"

struct store_limits {
    uint64_t streams, retry_keys; /* for each client */
};

/* A client's totals as the transaction found them, and what it has added since. */
struct account {
    const char *client;
    int64_t streams, retries;
    int64_t new_streams, new_retries, forgotten_retries;
};

struct stream {
    struct account *account;
    bool exists, damaged, dirty;
    char origin[RNGD_STATE_MAX], state[RNGD_STATE_MAX], tag[TAG_MAX];

    /* Its tag when it was last created or moved. Retry keys belong to an era, and end with it. */
    char era[TAG_MAX];

    /* The batch's operations on it, in order of arrival. */
    struct operation **operations;
    size_t count;
};

/* Tags that no other process, and no restored backup, will ever give. */
struct tag_source {
    char prefix[17];
    uint64_t counter;
};

bool tag_source_init(struct tag_source *source);
void tag_source_next(struct tag_source *source, char tag[TAG_MAX]);

struct transaction {
    struct db *db;
    struct store_limits limits;
    struct tag_source *tags;
    int64_t now; /* seconds since 1970 */
};

/* Deletes a page of an era's retry keys. If more remain, the era is noted for later. */
void forget_era(struct db *db, struct account *account, const char *era);

/* Returns false. */
bool refuse_damaged_stream(const char *name, struct problem *problem);

/* Applies the operations, each of which may be refused alone, and sends the writes. */
void stream_apply(const struct transaction *transaction, struct stream *stream);

#endif
