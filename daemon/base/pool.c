#include "base/pool.h"

#include <stdlib.h>

#include "base/heartbeat.h"

struct pool {
    struct queue queue;
    size_t started;
    pthread_t threads[];
};

static void *work(void *argument)
{
    struct pool *pool = argument;
    struct task *task;

    heartbeat_start("rngd-setup");
    while (queue_take(&pool->queue, 1, HEARTBEAT_INTERVAL_MS, &task)) {
        heartbeat();
        tasks_run(task);
    }
    heartbeat_stop();
    return NULL;
}

struct pool *pool_start(size_t threads)
{
    struct pool *pool = calloc(1, sizeof *pool + threads * sizeof pool->threads[0]);
    if (!pool)
        return NULL;

    queue_init(&pool->queue);
    for (; pool->started < threads; pool->started++) {
        if (pthread_create(&pool->threads[pool->started], NULL, work, pool) != 0) {
            pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_submit(struct pool *pool, struct task *task)
{
    queue_push(&pool->queue, task);
}

void pool_stop(struct pool *pool)
{
    if (!pool)
        return;
    queue_close(&pool->queue);
    for (size_t i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    queue_destroy(&pool->queue);
    free(pool);
}
