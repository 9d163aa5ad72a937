#include "store/store.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/heartbeat.h"
#include "base/log.h"
#include "base/metrics.h"
#include "store/batch.h"

#define UPKEEP_INTERVAL (400 * MILLISECOND)
#define EXPIRY_SHARE (20 * MILLISECOND)
#define COMPLAINT_INTERVAL (10 * SECOND)

struct store {
    struct transaction transaction;
    struct tag_source tags;
    struct keyring keyring;
    struct queue queue;
    pthread_t writer;
    atomic_bool ready;
    bool complained;
    int64_t next_upkeep, next_complaint;
};

static void note_failure(struct store *store)
{
    const struct db *db = store->transaction.db;

    metrics_add(METRIC_STORE_FAILURES, 1);
    if (clock_now() >= store->next_complaint) {
        log_line(LOG_ERR, "the store at %s failed: %s", db->name, db->error);
        store->next_complaint = clock_now() + COMPLAINT_INTERVAL;
    }
    if (store->ready)
        store->next_upkeep = 0;
    /* The refusals go out before the next health check, and /readyz must agree with them. */
    if (db->away)
        store->ready = false;
}

/* Reconnects, reads the API keys, which is also the health check, and deletes dead rows. */
static void do_upkeep(struct store *store)
{
    struct db *db = store->transaction.db;

    db_reconnect(db);
    bool ready = keyring_refresh(&store->keyring, db);
    if (ready && store->complained)
        log_line(LOG_INFO, "the store at %s is back", db->name);
    store->ready = ready;
    store->complained = !ready;

    bool sound = ready, found = true;
    for (int64_t end = clock_now() + EXPIRY_SHARE; sound && found && clock_now() < end;)
        sound = batch_sweep(db, time(NULL), &found);
    if (!sound)
        note_failure(store);
    store->next_upkeep = clock_now() + UPKEEP_INTERVAL;
}

static void run_batch(struct store *store, struct task *tasks)
{
    struct operation *operations[BATCH_MAX];
    size_t count = 0;
    int64_t began = clock_now();

    for (struct task *task = tasks; task; task = task->next)
        operations[count++] = CONTAINER_OF(task, struct operation, answered);
    store->transaction.now = time(NULL);
    if (batch_run(&store->transaction, operations, count))
        metrics_count_commit(clock_now() - began);
    else
        note_failure(store);
    metrics_add(METRIC_STORE_OPERATIONS, (int64_t)count);
    tasks_run(tasks);
}

static void *write_batches(void *argument)
{
    struct store *store = argument;
    struct task *tasks;

    heartbeat_start("rngd-store");
    for (;;) {
        int64_t until_upkeep = (store->next_upkeep - clock_now()) / MILLISECOND + 1;
        if (!queue_take(&store->queue, BATCH_MAX, until_upkeep > 0 ? (int)until_upkeep : 0, &tasks))
            break;
        heartbeat();
        if (tasks)
            run_batch(store, tasks);
        if (clock_now() >= store->next_upkeep)
            do_upkeep(store);
    }
    heartbeat_stop();
    return NULL;
}

static void destroy(struct store *store)
{
    queue_destroy(&store->queue);
    keyring_destroy(&store->keyring);
    free(store);
}

struct store *store_start(struct db *db, struct store_limits limits)
{
    struct store *store = calloc(1, sizeof *store);
    if (!store)
        return NULL;

    store->transaction = (struct transaction){.db = db, .limits = limits, .tags = &store->tags};
    keyring_init(&store->keyring);
    queue_init(&store->queue);
    store->complained = db->away;
    if (!db->away)
        do_upkeep(store);
    if (!tag_source_init(&store->tags) ||
        pthread_create(&store->writer, NULL, write_batches, store) != 0) {
        destroy(store);
        return NULL;
    }
    return store;
}

void store_stop(struct store *store)
{
    if (!store)
        return;
    queue_close(&store->queue);
    pthread_join(store->writer, NULL);
    destroy(store);
}

void store_submit(struct store *store, struct operation *operation)
{
    queue_push(&store->queue, &operation->answered);
}

bool store_is_ready(const struct store *store)
{
    return store->ready;
}

struct keyring *store_keyring(struct store *store)
{
    return &store->keyring;
}
