/*
 * libmicrohttpd's own epoll threads stall when exactly 128 sockets are ready, and can deadlock on a
 * connection added from outside. So it runs here without threads or listeners.
 */
#include "http/loop.h"

#include <fcntl.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/heartbeat.h"
#include "base/metrics.h"
#include "http/deferred_close.h"
#include "http/exchange.h"

#define MAIL_EVENT 1

/* It holds a request's line and headers, and is zeroed for each: 256 KiB would triple the cost. */
#define CONNECTION_MEMORY ((size_t)32768)

/* One libmicrohttpd instance: the plain one, or one for each certificate still in use. */
struct site {
    struct task opening;
    struct loop *loop;
    struct MHD_Daemon *daemon;
    size_t connections;
    struct site *next;
};

struct loop {
    struct service *service;
    pthread_t thread;
    int epoll, doorbell;
    struct queue mail;
    atomic_bool has_mail;
    pthread_mutex_t posting;
    atomic_size_t connection_count;
    _Atomic int64_t drain_deadline;

    struct site *sites, *plain, *tls;
    struct connection *connections, *arriving;
    struct deferred_closes closing;
};

void connection_extend(struct connection *connection)
{
    connection->deadline = clock_now() + (int64_t)connection->service->options->timeout * SECOND;
}

void connection_cork(struct connection *connection, bool corked)
{
    int value = corked;

    if (connection->corked != corked && connection->peer.ss_family != AF_UNIX)
        setsockopt(connection->fd, IPPROTO_TCP, TCP_CORK, &value, sizeof value);
    connection->corked = corked;
}

static bool is_retired(const struct site *site)
{
    return site != site->loop->plain && site != site->loop->tls;
}

bool connection_should_close(const struct connection *connection)
{
    return connection->service->draining || is_retired(connection->site);
}

void loop_post(struct loop *loop, struct task *task)
{
    /* The task may be the loop's last, so loop_join() waits here for the bell to be rung. */
    pthread_mutex_lock(&loop->posting);
    if (queue_push(&loop->mail, task)) {
        loop->has_mail = true;
        eventfd_write(loop->doorbell, 1);
    }
    pthread_mutex_unlock(&loop->posting);
}

static void forget(struct connection *connection)
{
    connection->loop->connection_count--;
    metrics_add(METRIC_CONNECTIONS, -1);
    free(connection);
}

static void on_connection(void *context, struct MHD_Connection *mhd, void **slot,
                          enum MHD_ConnectionNotificationCode event)
{
    struct site *site = context;
    struct loop *loop = site->loop;
    struct connection *connection = *slot;

    (void)mhd;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        connection = *slot = loop->arriving;
        loop->arriving = NULL;
        connection->next = loop->connections;
        connection->link = &loop->connections;
        if (connection->next)
            connection->next->link = &connection->next;
        loop->connections = connection;
        site->connections++;
        return;
    }

    int copy = connection->cut_short ? fcntl(connection->fd, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0)
        deferred_close_add(&loop->closing, loop->epoll, copy);
    *connection->link = connection->next;
    if (connection->next)
        connection->next->link = connection->link;
    site->connections--;
    forget(connection);
}

static void arrive(struct task *task)
{
    struct connection *connection = CONTAINER_OF(task, struct connection, arrival);
    struct loop *loop = connection->loop;
    struct sockaddr *peer = (struct sockaddr *)&connection->peer;
    struct ucred credentials = {0};
    socklen_t length = sizeof connection->peer, size = sizeof credentials;

    if (getpeername(connection->fd, peer, &length) != 0 ||
        (peer->sa_family == AF_UNIX &&
         getsockopt(connection->fd, SOL_SOCKET, SO_PEERCRED, &credentials, &size) != 0)) {
        close(connection->fd);
        forget(connection);
        return;
    }
    connection->uid = credentials.uid;
    connection->site = connection->tls ? loop->tls : loop->plain;
    connection_extend(connection);

    /* on_connection() takes it from here. If that is never reached, the socket has been closed. */
    loop->arriving = connection;
    MHD_add_connection(connection->site->daemon, connection->fd, peer, length);
    if (loop->arriving)
        forget(loop->arriving);
    loop->arriving = NULL;
}

bool loop_adopt(struct loop *loop, int fd, bool tls)
{
    struct connection *connection = malloc(sizeof *connection);
    if (!connection)
        return false;

    *connection = (struct connection){
        .arrival.run = arrive, .loop = loop, .service = loop->service, .fd = fd, .tls = tls};
    loop->connection_count++;
    metrics_add(METRIC_CONNECTIONS, 1);
    loop_post(loop, &connection->arrival);
    return true;
}

size_t loop_connections(const struct loop *loop)
{
    return loop->connection_count;
}

static void site_free(struct site *site)
{
    if (site->daemon)
        MHD_stop_daemon(site->daemon);
    free(site);
}

/* chain and key are NULL for plain HTTP. */
static struct site *site_new(struct loop *loop, const char *chain, const char *key)
{
    struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)chain},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END, 0, NULL},
    };
    unsigned flags = MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME;
    struct site *site = calloc(1, sizeof *site);
    if (!site)
        return NULL;

    site->loop = loop;
    // clang-format off
    site->daemon = MHD_start_daemon(chain ? flags | MHD_USE_TLS : flags, 0, NULL, NULL,
        exchange_continue, NULL,
        MHD_OPTION_URI_LOG_CALLBACK, exchange_begin, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, site,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT32_MAX,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_ARRAY, chain ? tls : &tls[COUNT_OF(tls) - 1],
        MHD_OPTION_END);
    // clang-format on

    struct epoll_event event = {.events = EPOLLIN};
    if (site->daemon &&
        epoll_ctl(loop->epoll, EPOLL_CTL_ADD,
                  MHD_get_daemon_info(site->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                  &event) == 0)
        return site;
    site_free(site);
    return NULL;
}

static void open_tls_site(struct task *task)
{
    struct site *site = CONTAINER_OF(task, struct site, opening);

    site->next = site->loop->sites;
    site->loop->sites = site->loop->tls = site;
}

bool loop_use_certificate(struct loop *loop, const char *chain, const char *key)
{
    struct site *site = site_new(loop, chain, key);
    if (!site)
        return false;

    site->opening.run = open_tls_site;
    loop_post(loop, &site->opening);
    return true;
}

/* Serves what is ready, and returns whether there is more to do at once. */
static bool run_sites(struct loop *loop)
{
    bool more = false;

    for (struct site **link = &loop->sites; *link;) {
        struct site *site = *link;
        MHD_UNSIGNED_LONG_LONG wait;

        MHD_run(site->daemon);
        more |= MHD_get_timeout(site->daemon, &wait) == MHD_YES && wait == 0;
        if (is_retired(site) && site->connections == 0) {
            *link = site->next;
            site_free(site);
        } else {
            link = &site->next;
        }
    }
    return more;
}

/* The kernel holds megabytes, so a slow reader may go long without our being asked for more. */
static void note_reading(struct connection *connection)
{
    int before = connection->unread;

    if (ioctl(connection->fd, SIOCOUTQ, &connection->unread) == 0 && connection->unread < before)
        connection_extend(connection);
}

/* libmicrohttpd's own time-out starts again at every byte, which would let a slow sender stay. */
static void close_overdue(struct loop *loop, int64_t now)
{
    for (struct connection *at = loop->connections; at; at = at->next) {
        if (at->busy && at->deadline != NO_DEADLINE)
            note_reading(at);
        if (now >= at->deadline) {
            shutdown(at->fd, SHUT_RDWR);
            connection_extend(at);
            metrics_add(METRIC_CONNECTIONS_TIMED_OUT, 1);
        }
    }
}

/* A request that another thread holds has no deadline, and is always waited for. */
static bool has_drained(const struct loop *loop, int64_t now)
{
    if (loop->drain_deadline == NO_DEADLINE)
        return false;
    for (const struct connection *at = loop->connections; at; at = at->next)
        if (at->busy && (now < loop->drain_deadline || at->deadline == NO_DEADLINE))
            return false;
    return true;
}

static void read_mail(struct loop *loop)
{
    struct task *tasks;
    eventfd_t rings;

    loop->has_mail = false;
    eventfd_read(loop->doorbell, &rings);
    queue_take(&loop->mail, SIZE_MAX, 0, &tasks);
    tasks_run(tasks);
}

/* Returns whether the doorbell has rung. */
static bool wait_for_events(const struct loop *loop)
{
    struct epoll_event events[DEFERRED_CLOSES_MAX];
    int count = epoll_wait(loop->epoll, events, COUNT_OF(events), HEARTBEAT_INTERVAL_MS);
    bool rung = false;

    for (int i = 0; i < count; i++)
        rung |= events[i].data.u64 == MAIL_EVENT;
    return rung;
}

static void *run(void *argument)
{
    struct loop *loop = argument;
    int64_t now = clock_now(), next_sweep = now;
    bool more = false;

    heartbeat_start("rngd-http");
    do {
        /* With more to do, only the mail matters: libmicrohttpd polls its own sockets. */
        if (more ? loop->has_mail : wait_for_events(loop))
            read_mail(loop);
        more = run_sites(loop);

        now = clock_now();
        deferred_close_serve(&loop->closing, now);
        if (now >= next_sweep) {
            close_overdue(loop, now);
            heartbeat();
            next_sweep = now + HEARTBEAT_INTERVAL_MS * MILLISECOND / 2;
        }
    } while (!has_drained(loop, now));
    heartbeat_stop();
    return NULL;
}

static void destroy(struct loop *loop)
{
    read_mail(loop);
    while (loop->sites) {
        struct site *site = loop->sites;
        loop->sites = site->next;
        site_free(site);
    }
    deferred_close_serve(&loop->closing, INT64_MAX);
    close(loop->epoll);
    close(loop->doorbell);
    queue_destroy(&loop->mail);
    free(loop);
}

struct loop *loop_start(struct service *service)
{
    struct epoll_event event = {.events = EPOLLIN, .data.u64 = MAIL_EVENT};
    struct loop *loop = malloc(sizeof *loop);
    if (!loop)
        return NULL;

    *loop = (struct loop){.service = service,
                          .epoll = epoll_create1(EPOLL_CLOEXEC),
                          .doorbell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                          .posting = PTHREAD_MUTEX_INITIALIZER,
                          .drain_deadline = NO_DEADLINE};
    queue_init(&loop->mail);
    if (epoll_ctl(loop->epoll, EPOLL_CTL_ADD, loop->doorbell, &event) == 0)
        loop->sites = loop->plain = site_new(loop, NULL, NULL);
    if (loop->plain && pthread_create(&loop->thread, NULL, run, loop) == 0)
        return loop;
    destroy(loop);
    return NULL;
}

void loop_drain(struct loop *loop, int64_t deadline)
{
    loop->drain_deadline = deadline;
    eventfd_write(loop->doorbell, 1);
}

void loop_join(struct loop *loop)
{
    pthread_join(loop->thread, NULL);
    pthread_mutex_lock(&loop->posting);
    pthread_mutex_unlock(&loop->posting);
    destroy(loop);
}
