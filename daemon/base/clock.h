/* Time that never steps back. */
#ifndef RNGD_CLOCK_H
#define RNGD_CLOCK_H

#include <stdint.h>
#include <time.h>

#define MILLISECOND INT64_C(1000)
#define SECOND INT64_C(1000000)

static inline int64_t clock_read(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

/* Microseconds since an arbitrary start. */
static inline int64_t clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

#endif
