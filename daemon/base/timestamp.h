/* Times as RFC 3339 writes them, in whole seconds since 1970. */
#ifndef RNGD_TIMESTAMP_H
#define RNGD_TIMESTAMP_H

#include "base/basics.h"

struct timestamp {
    char text[32];
};

/* In UTC, as 2031-05-17T09:30:00Z. */
struct timestamp timestamp_of(int64_t seconds);

/* A date alone means its start, in UTC. A fraction of a second is dropped. */
bool timestamp_read(const char *text, int64_t *seconds);

#endif
