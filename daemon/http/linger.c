#include "http/linger.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"

#define LINGER_TIME (5 * SECOND)

void linger_add(struct lingering *linger, int epoll, int fd)
{
    struct epoll_event event = {.events = EPOLLIN};

    shutdown(fd, SHUT_WR);
    if (linger->count == LINGER_MAX || epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) != 0) {
        close(fd);
        return;
    }
    linger->sockets[linger->count].fd = fd;
    linger->sockets[linger->count++].deadline = clock_now() + LINGER_TIME;
}

void linger_serve(struct lingering *linger, int64_t now)
{
    char dropped[65536];

    for (size_t i = linger->count; i-- > 0;) {
        ssize_t length = read(linger->sockets[i].fd, dropped, sizeof dropped);
        bool ended = length == 0 || (length < 0 && errno != EAGAIN);
        if (ended || now >= linger->sockets[i].deadline) {
            close(linger->sockets[i].fd);
            linger->sockets[i] = linger->sockets[--linger->count];
        }
    }
}
