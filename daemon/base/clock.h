/* Time that never steps back. */
#ifndef RNGD_CLOCK_H
#define RNGD_CLOCK_H

#include <stdint.h>
#include <time.h>

#define MILLISECOND INT64_C(1000)
#define SECOND INT64_C(1000000)

/* Microseconds since an arbitrary start. */
static inline int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

#endif
