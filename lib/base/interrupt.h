/* Lets a caller stop slow work, without being asked so often that the asking slows it. */
#ifndef RNGD_BASE_INTERRUPT_H
#define RNGD_BASE_INTERRUPT_H

#include "rngd.h"

struct interrupt {
    rngd_interrupt *ask; /* may be NULL */
    void *context;
    uint64_t nanoseconds; /* of work since it was last asked, by estimate */
    bool has_stopped;
};

/* Counts some work, and says whether to give up. */
static inline bool is_interrupted(struct interrupt *interrupt, uint64_t nanoseconds)
{
    interrupt->nanoseconds += nanoseconds;
    if (interrupt->nanoseconds >= 1000000 && interrupt->ask && !interrupt->has_stopped) {
        interrupt->nanoseconds = 0;
        interrupt->has_stopped = interrupt->ask(interrupt->context);
    }
    return interrupt->has_stopped;
}

#endif
