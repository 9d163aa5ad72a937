/* The daemon's life: start its parts, watch over them, and stop them in order. */
#include <errno.h>
#include <jansson.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "api/access.h"
#include "api/rate.h"
#include "api/routes.h"
#include "base/clock.h"
#include "base/heartbeat.h"
#include "base/log.h"
#include "cli/commands.h"
#include "draw/generator_cache.h"
#include "http/server.h"
#include "store/db/open.h"

#define TICK_MS 250

static bool library_is_sound(void)
{
    rngd_error *error = NULL;
    bool sound = rngd_self_test(&error) == RNGD_OK || log_failure("%s", rngd_error_message(error));

    rngd_error_free(error);
    return sound;
}

/* Call before starting threads, which inherit the mask. */
static int open_signals(void)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

struct watchdog {
    uint64_t timeout; /* 0 if there is none */
    int64_t next;
};

/* Staying silent is what makes systemd restart us. */
static void feed(struct watchdog *watchdog)
{
    int64_t timeout = (int64_t)watchdog->timeout;

    if (timeout == 0 || clock_now() < watchdog->next)
        return;
    watchdog->next = clock_now() + timeout / 8;

    const char *stuck = heartbeat_find_stuck(timeout / 2 + HEARTBEAT_INTERVAL_MS * MILLISECOND);
    if (stuck)
        log_line(LOG_ERR, "the thread %s is stuck", stuck);
    else
        sd_notify(0, "WATCHDOG=1");
}

static void supervise(struct server *server, int signals)
{
    struct watchdog watchdog = {0};
    struct signalfd_siginfo signal;

    sd_watchdog_enabled(0, &watchdog.timeout);
    sd_notify(0, "READY=1");
    for (;;) {
        feed(&watchdog);
        if (!server_accept(server, TICK_MS) || read(signals, &signal, sizeof signal) <= 0)
            continue;
        if (signal.ssi_signo != SIGHUP)
            break;
        sd_notify(0, "RELOADING=1");
        server_reload(server);
        sd_notify(0, "READY=1");
    }
    sd_notify(0, "STOPPING=1");
    log_line(LOG_INFO, "stopping");
}

int serve(const struct options *options)
{
    struct service service = {.options = options, .routes = api_routes, .admit = access_admit};
    struct server *server = NULL;
    int signals = open_signals();

    /* Large bodies then go back to the system as soon as they are freed. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    arena_set_budget(options->max_memory);
    generator_cache_set_capacity(options->max_memory / 4);
    json_object_seed(0); /* jansson's own first seeding is not safe across threads everywhere */

    struct db *db = NULL;
    if (library_is_sound())
        db = db_open(options->state_dir, options->store, DB_SERVE);
    if (db) {
        struct store_limits limits = {options->max_streams, options->max_retry_keys,
                                      options->max_log};
        log_line(LOG_INFO, "version %s (%s), with the store at %s", rngd_version(), rngd_backend(),
                 db->name);
        service.store = store_start(db, limits);
        service.pool = pool_start(options->threads);
        if (service.store && service.pool && signals >= 0)
            server = server_start(&service, signals);
        else
            log_line(LOG_ERR, "cannot start: out of memory, threads or files");
    }

    int status = server ? EXIT_SUCCESS : EXIT_FAILURE;
    if (server)
        supervise(server, signals);

    /* The server goes first: its last requests still need the other two. */
    server_stop(server);
    pool_stop(service.pool);
    store_stop(service.store);
    db_close(db);
    generator_cache_clear();
    rate_clear();
    close(signals);
    return status;
}
