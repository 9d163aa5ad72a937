/* The sockets to accept on: those that systemd passed in, and those that --listen names. */
#ifndef RNGD_LISTENERS_H
#define RNGD_LISTENERS_H

#include "base/options.h"

#define LISTENERS_MAX 64

struct listener {
    int fd;
    bool is_unix, is_loopback;
    const char *own_path; /* a socket file that we made, and so remove */
    char address[128];    /* "127.0.0.1:7464", "[::1]:7464" or "unix:PATH" */
};

struct listeners {
    size_t count;
    struct listener at[LISTENERS_MAX];
};

/* Logs the reason on failure. Call listeners_close() either way. */
bool listeners_open(struct listeners *listeners, const struct option_list *addresses);
void listeners_close(struct listeners *listeners);

#endif
