#include "base/pulse.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/clock.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct pulse *watched;

void pulse_start(struct pulse *pulse, const char *name)
{
    pthread_setname_np(pthread_self(), name);
    pulse->name = name;
    pulse_beat(pulse);
    pthread_mutex_lock(&lock);
    pulse->next = watched;
    watched = pulse;
    pthread_mutex_unlock(&lock);
}

void pulse_beat(struct pulse *pulse)
{
    atomic_store_explicit(&pulse->last, clock_now(), memory_order_relaxed);
}

void pulse_stop(struct pulse *pulse)
{
    struct pulse **link = &watched;

    pthread_mutex_lock(&lock);
    while (*link != pulse)
        link = &(*link)->next;
    *link = pulse->next;
    pthread_mutex_unlock(&lock);
}

const char *pulse_find_stuck(int64_t patience)
{
    const char *stuck = NULL;

    pthread_mutex_lock(&lock);
    for (const struct pulse *pulse = watched; pulse && !stuck; pulse = pulse->next)
        if (clock_now() - pulse->last > patience)
            stuck = pulse->name;
    pthread_mutex_unlock(&lock);
    return stuck;
}
