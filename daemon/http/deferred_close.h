/*
 * Closing a socket that is still receiving resets it, and the client never sees why it was refused.
 * These sockets have had their reply; what they send is dropped for a few seconds more.
 */
#ifndef RNGD_DEFERRED_CLOSE_H
#define RNGD_DEFERRED_CLOSE_H

#include <stddef.h>
#include <stdint.h>

#define DEFERRED_CLOSES_MAX 16

/* Starts zeroed, and belongs to one thread. */
struct deferred_closes {
    size_t count;
    struct {
        int fd;
        int64_t deadline;
    } sockets[DEFERRED_CLOSES_MAX];
};

/* Takes over a non-blocking socket. It wakes that epoll set, with a zero in the event's data. */
void deferred_close_add(struct deferred_closes *closing, int epoll, int fd);

/* Reads what has come, and closes the sockets that have ended or whose time is up at `now`. */
void deferred_close_serve(struct deferred_closes *closing, int64_t now);

#endif
