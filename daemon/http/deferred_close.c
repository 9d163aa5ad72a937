#include "http/deferred_close.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"

#define DELAY (5 * SECOND)

void deferred_close_add(struct deferred_closes *closing, int epoll, int fd)
{
    struct epoll_event event = {.events = EPOLLIN};

    shutdown(fd, SHUT_WR);
    if (closing->count == DEFERRED_CLOSES_MAX || epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) != 0) {
        close(fd);
        return;
    }
    closing->sockets[closing->count].fd = fd;
    closing->sockets[closing->count++].deadline = clock_now() + DELAY;
}

void deferred_close_serve(struct deferred_closes *closing, int64_t now)
{
    char dropped[65536];

    for (size_t i = closing->count; i-- > 0;) {
        ssize_t length = read(closing->sockets[i].fd, dropped, sizeof dropped);
        bool ended = length == 0 || (length < 0 && errno != EAGAIN);
        if (ended || now >= closing->sockets[i].deadline) {
            close(closing->sockets[i].fd);
            closing->sockets[i] = closing->sockets[--closing->count];
        }
    }
}
