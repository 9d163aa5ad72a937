#include "base/heartbeat.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "base/clock.h"

struct heart {
    const char *name;
    _Atomic int64_t last_beat;
    LIST_ENTRY(heart) link;
};

static _Thread_local struct heart own;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, heart) watched;

void heartbeat_start(const char *name)
{
    pthread_setname_np(pthread_self(), name);
    own.name = name;
    heartbeat();
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&watched, &own, link);
    pthread_mutex_unlock(&lock);
}

void heartbeat(void)
{
    atomic_store_explicit(&own.last_beat, clock_now(), memory_order_relaxed);
}

void heartbeat_stop(void)
{
    pthread_mutex_lock(&lock);
    LIST_REMOVE(&own, link);
    pthread_mutex_unlock(&lock);
}

const char *heartbeat_find_stuck(int64_t patience)
{
    const char *stuck = NULL;

    pthread_mutex_lock(&lock);
    for (const struct heart *at = LIST_FIRST(&watched); at && !stuck; at = LIST_NEXT(at, link))
        if (clock_now() - at->last_beat > patience)
            stuck = at->name;
    pthread_mutex_unlock(&lock);
    return stuck;
}
