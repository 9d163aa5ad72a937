/* Hands out a draw's values. While cores are idle, they make a large reply's next parts. */
#ifndef RNGD_READ_AHEAD_H
#define RNGD_READ_AHEAD_H

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "base/arena.h"

/* The caller sets the first seven, and zeroes the rest. */
struct read_ahead {
    struct arena *arena;
    const atomic_size_t *on_this_loop; /* connections, which waiting for a part would hold up */
    unsigned most_threads;
    rngd_draw *draw;
    size_t size, width; /* of a scalar, and in scalars, of a value */
    uint64_t left;      /* scalars not yet taken */

    char *ring;
    size_t ready;         /* bytes not yet taken, at the end of the latest part */
    size_t since_looking; /* bytes made here since the cores were last counted */

    /* A run of parts. While there is one, the draw belongs to the filler. */
    size_t parts, parts_taken;
    unsigned threads;
    pthread_t filler;
    sem_t empty, full;
    atomic_bool failed, stopping;
};

/* The count is of scalars, in whole values. */
bool read_ahead_take(struct read_ahead *ahead, void *out, size_t count);

/* Call before freeing the draw. */
void read_ahead_stop(struct read_ahead *ahead);

#endif
