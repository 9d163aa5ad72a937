/*
 * Closing a socket that is still receiving resets it, and the client never sees why it was refused.
 * These sockets have had their reply; what they send is dropped for a few seconds more.
 */
#ifndef RNGD_LINGER_H
#define RNGD_LINGER_H

#include <stddef.h>
#include <stdint.h>

#define LINGER_MAX 16

/* Starts zeroed, and belongs to one thread. */
struct lingering {
    size_t count;
    struct {
        int fd;
        int64_t deadline;
    } sockets[LINGER_MAX];
};

/* Takes over a non-blocking socket. It wakes that epoll set, with a zero in the event's data. */
void linger_add(struct lingering *linger, int epoll, int fd);

/* Reads what has come, and closes the sockets that have ended or whose time is up at `now`. */
void linger_serve(struct lingering *linger, int64_t now);

#endif
