#include "api/read_ahead.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/metrics.h"
#include "http/loop.h"

/* Long enough to be worth starting threads for. A reply's own blocks are not. */
#define BUFFER_BYTES ((size_t)2 << 20)

/* The fourth field of /proc/loadavg counts the threads that are running now, ours included. */
static long idle_cores(void)
{
    char text[128] = "", *at = text;
    int fd = open("/proc/loadavg", O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return 0;
    ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    for (int averages = 0; averages < 3; averages++)
        (void)strtod(at, &at);
    return length > 0 ? sysconf(_SC_NPROCESSORS_ONLN) - strtol(at, NULL, 10) : 0;
}

/* 1 unless there are cores to spare, and nobody else on this loop to keep waiting. */
static unsigned threads_to_use(struct read_ahead *ahead)
{
    struct request *request = ahead->request;
    long most = (long)request->service->options->threads;
    struct problem ignored;

    if (ahead->since_looking < BUFFER_BYTES || ahead->left < BUFFER_BYTES / ahead->size)
        return 1;
    ahead->since_looking = 0;
    if (most == 1 || loop_connections(request->connection->loop) > 1)
        return 1;

    long threads = 1 + idle_cores();
    if (threads > 1 && !ahead->buffer)
        ahead->buffer = arena_alloc(&request->arena, BUFFER_BYTES, &ignored);
    return threads > 1 && ahead->buffer ? (unsigned)(threads < most ? threads : most) : 1;
}

bool read_ahead_take(struct read_ahead *ahead, void *out, size_t count)
{
    size_t wanted = count * ahead->size;

    while (wanted > 0) {
        if (ahead->next == ahead->end) {
            unsigned threads = threads_to_use(ahead);
            if (threads == 1)
                break;
            if (rngd_draw_fill_threaded(ahead->draw, ahead->buffer, BUFFER_BYTES / ahead->size,
                                        threads) != RNGD_OK)
                return false;
            metrics_add(METRIC_THREADED_FILLS, 1);
            ahead->next = 0;
            ahead->end = ahead->since_looking = BUFFER_BYTES;
        }

        size_t length = smaller(wanted, ahead->end - ahead->next);
        out = mempcpy(out, ahead->buffer + ahead->next, length);
        ahead->next += length;
        ahead->left -= length / ahead->size;
        wanted -= length;
    }
    ahead->since_looking += wanted;
    ahead->left -= wanted / ahead->size;
    return rngd_draw_fill(ahead->draw, out, wanted / ahead->size) == RNGD_OK;
}
