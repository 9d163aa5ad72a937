/* A token bucket for each client. Clients are keys' names and local users, so they are few. */
#ifndef RNGD_RATE_H
#define RNGD_RATE_H

#include <stdint.h>

/* Counts a request and returns 0, or returns the seconds to wait. The burst is a second's worth. */
double rate_take(const char *client, double per_second, int64_t now);

void rate_clear(void);

#endif
