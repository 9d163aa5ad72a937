/* libmicrohttpd would leave a burst of connections on one thread, and queue any past its limit. */
#include "http/server.h"

#include <errno.h>
#include <inttypes.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/metrics.h"
#include "http/deferred_close.h"
#include "http/listeners.h"
#include "http/loop.h"
#include "http/reply.h"

#define PEM_BYTES_MAX 65536
#define ACCEPTS_PER_TURN 64

/* A page can read a refusal only if that names its origin, so a few extra requests are read. */
#define SURPLUS_MAX 32

/* In an epoll event's data. Closing sockets have 0. */
#define WAKE_EVENT 1
#define FIRST_LISTENER_EVENT 2

struct server {
    struct service *service;
    struct listeners listeners;
    struct deferred_closes closing;
    int epoll;
    size_t loop_count;
    struct loop *loops[];
};

static bool read_pem(const char *path, char pem[PEM_BYTES_MAX])
{
    FILE *file = fopen(path, "re");
    if (!file)
        return log_failure("cannot read %s: %m", path);

    pem[fread(pem, 1, PEM_BYTES_MAX - 1, file)] = '\0';
    fclose(file);
    return strstr(pem, "-----BEGIN ") || log_failure("%s is not a PEM file", path);
}

static bool load_certificate(struct server *server)
{
    const struct options *options = server->service->options;
    char chain[PEM_BYTES_MAX], key[PEM_BYTES_MAX];
    bool loaded = read_pem(options->tls_cert, chain) && read_pem(options->tls_key, key);

    for (size_t i = 0; i < server->loop_count && loaded; i++)
        loaded = loop_use_certificate(server->loops[i], chain, key) ||
                 log_failure("cannot use the certificate %s with the key %s: they must match, and "
                             "the key must have no password",
                             options->tls_cert, options->tls_key);
    OPENSSL_cleanse(key, sizeof key);
    return loaded;
}

void server_reload(struct server *server)
{
    if (!server->service->options->tls_cert)
        log_line(LOG_INFO, "there is no certificate to reload");
    else if (load_certificate(server))
        log_line(LOG_INFO, "reloaded the certificate");
    else
        log_line(LOG_WARNING, "keeping the old certificate");
}

/* Connections must never take the files that the store needs. */
static uint64_t affordable_connections(const struct options *options)
{
    uint64_t others =
        64 + SURPLUS_MAX + DEFERRED_CLOSES_MAX + options->threads * (8 + DEFERRED_CLOSES_MAX);
    struct rlimit files;

    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return options->max_connections;
    files.rlim_cur = files.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &files) != 0)
        getrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur >= options->max_connections + others)
        return options->max_connections;

    uint64_t fewer = files.rlim_cur > 2 * others ? files.rlim_cur - others : files.rlim_cur / 2;
    if (fewer >= options->max_connections)
        return options->max_connections;
    log_line(LOG_WARNING, "the limit on open files allows only %" PRIu64 " connections", fewer);
    return fewer;
}

static bool watch(const struct server *server, int fd, uint64_t data)
{
    struct epoll_event event = {.events = EPOLLIN, .data.u64 = data};
    return epoll_ctl(server->epoll, EPOLL_CTL_ADD, fd, &event) == 0 ||
           log_failure("cannot wait for connections: %m");
}

static bool uses_tls(const struct server *server, const struct listener *listener)
{
    return !listener->is_unix && server->service->options->tls_cert;
}

static void announce(const struct server *server, const struct listener *listener)
{
    const char *scheme = uses_tls(server, listener) ? "https://" : "http://";

    log_line(LOG_INFO, "listening on %s%s", listener->is_unix ? "" : scheme, listener->address);
    if (listener->is_unix || listener->is_loopback)
        return;
    if (server->service->options->auth == AUTH_NONE)
        log_line(LOG_WARNING, "--auth none lets anyone who can reach %s in", listener->address);
    else if (!uses_tls(server, listener))
        log_line(LOG_WARNING, "without --tls-cert, keys reach %s unencrypted", listener->address);
}

static bool set_up(struct server *server, int wake)
{
    struct service *service = server->service;
    struct listeners *listeners = &server->listeners;

    service->max_connections = affordable_connections(service->options);
    if (!watch(server, wake, WAKE_EVENT) || !listeners_open(listeners, &service->options->listen))
        return false;
    for (size_t i = 0; i < listeners->count; i++) {
        service->reachable_from_afar |= !listeners->at[i].is_unix && !listeners->at[i].is_loopback;
        if (!watch(server, listeners->at[i].fd, FIRST_LISTENER_EVENT + i))
            return false;
    }
    for (; server->loop_count < service->options->threads; server->loop_count++) {
        server->loops[server->loop_count] = loop_start(service);
        if (!server->loops[server->loop_count])
            return log_failure("cannot start an HTTP thread: %m");
    }
    if (service->options->tls_cert && !load_certificate(server))
        return false;
    for (size_t i = 0; i < listeners->count; i++)
        announce(server, &listeners->at[i]);
    return true;
}

struct server *server_start(struct service *service, int wake)
{
    struct server *server =
        calloc(1, sizeof *server + service->options->threads * sizeof(struct loop *));
    if (!server) {
        log_line(LOG_ERR, "out of memory");
        return NULL;
    }

    server->service = service;
    server->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (set_up(server, wake))
        return server;
    server_stop(server);
    return NULL;
}

static void turn_away(struct server *server, int fd, bool tls)
{
    struct request unread = {.service = server->service};

    metrics_add(METRIC_CONNECTIONS_REFUSED, 1);
    refuse_surplus(server->service, &unread.problem);
    /* A handshake costs too much to spend on a refusal. */
    if (!tls && reply_write_bare(fd, &unread))
        deferred_close_add(&server->closing, server->epoll, fd);
    else
        close(fd);
}

static void deal(struct server *server, const struct listener *listener, int fd)
{
    struct loop *idlest = server->loops[0];
    const struct service *service = server->service;
    uint64_t total = 0;
    uint64_t room =
        service->max_connections + (service->options->cors_origins.count ? SURPLUS_MAX : 0);

    for (size_t i = 0; i < server->loop_count; i++) {
        total += loop_connections(server->loops[i]);
        if (loop_connections(server->loops[i]) < loop_connections(idlest))
            idlest = server->loops[i];
    }
    if (total >= room || !loop_adopt(idlest, fd, uses_tls(server, listener)))
        turn_away(server, fd, uses_tls(server, listener));
}

static void accept_from(struct server *server, const struct listener *listener)
{
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        int fd = accept4(listener->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0) {
            /* The listener stays readable while files or memory are short, so do not spin. */
            if (errno != EAGAIN && errno != ECONNABORTED)
                usleep(10000);
            return;
        }
        deal(server, listener, fd);
    }
}

bool server_accept(struct server *server, int wait_ms)
{
    struct epoll_event events[16];
    int count = epoll_wait(server->epoll, events, COUNT_OF(events), wait_ms);
    bool woken = false;

    for (int i = 0; i < count; i++) {
        uint64_t data = events[i].data.u64;
        woken |= data == WAKE_EVENT;
        if (data >= FIRST_LISTENER_EVENT)
            accept_from(server, &server->listeners.at[data - FIRST_LISTENER_EVENT]);
    }
    deferred_close_serve(&server->closing, clock_now());
    return woken;
}

void server_stop(struct server *server)
{
    if (!server)
        return;

    int64_t deadline = clock_now() + (int64_t)server->service->options->drain_timeout * SECOND;
    server->service->draining = true;
    listeners_close(&server->listeners);
    for (size_t i = 0; i < server->loop_count; i++)
        loop_drain(server->loops[i], deadline);
    for (size_t i = 0; i < server->loop_count; i++)
        loop_join(server->loops[i]);
    deferred_close_serve(&server->closing, INT64_MAX);
    close(server->epoll);
    free(server);
}
