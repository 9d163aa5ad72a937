/* Settings, from the command line and the config file. */
#ifndef RNGD_OPTIONS_H
#define RNGD_OPTIONS_H

#include <stdint.h>

#include "base/arena.h"

#define OPTION_LIST_MAX 32
#define DEFAULT_LISTEN "127.0.0.1:7464"

struct option_list {
    size_t count;
    const char *at[OPTION_LIST_MAX];
};

enum auth {
    AUTH_DEFAULT,
    AUTH_NONE,
    AUTH_KEY,
};

struct options {
    struct option_list listen, cors_origins, allowed_hosts;
    const char *state_dir, *store; /* exactly one is set */
    const char *tls_cert, *tls_key, *config;
    enum auth auth;
    uint64_t threads, timeout, drain_timeout;
    uint64_t max_count, max_body, max_streams, max_retry_keys, max_log, max_connections, max_memory;
    double rate_limit;                         /* 0 for none */
    struct option_list role, streams, expires; /* for `key add`, which takes one of each */
    bool access_log, accept_rewind, help, version;

    struct option_list words; /* what is not an option: an admin command */
    uint32_t given;           /* a bit for each row of the table */
    struct arena strings;
};

#endif
