/* Hands out a draw's values, and fills a large reply on several threads while cores are idle. */
#ifndef RNGD_READ_AHEAD_H
#define RNGD_READ_AHEAD_H

#include "http/request.h"

/* The caller sets the first four, and zeroes the rest. */
struct read_ahead {
    struct request *request;
    rngd_draw *draw;
    size_t size;   /* of a value */
    uint64_t left; /* values not yet taken */

    char *buffer;
    size_t next, end;     /* bytes of it */
    size_t since_looking; /* bytes filled by one thread since the cores were last counted */
};

bool read_ahead_take(struct read_ahead *ahead, void *out, size_t count);

#endif
