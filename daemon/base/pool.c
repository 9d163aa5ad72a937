#include "base/pool.h"

#include <stdlib.h>

#include "base/heartbeat.h"
#include "base/metrics.h"

/* Under steady load, jobs that go last still get one turn in this many. */
#define LAST_SHARE 8

struct lane {
    struct queue first, last;
    atomic_size_t jobs; /* waiting or running */
    size_t started;
    pthread_t *threads;
};

struct pool {
    struct lane lanes[JOB_KINDS];
    pthread_mutex_t starting;
    size_t threads_per_lane;
    pthread_t threads[];
};

static bool goes_last(struct task *task)
{
    const struct job *job = CONTAINER_OF(task, struct job, task);
    return job->goes_last && *job->goes_last;
}

static struct task *take_first(struct lane *lane, int wait_ms, bool *open)
{
    struct task *task;

    while ((*open = queue_take(&lane->first, 1, wait_ms, &task)) && task && goes_last(task)) {
        queue_push(&lane->last, task);
        wait_ms = 0;
    }
    return task;
}

static void *work(void *argument)
{
    struct lane *lane = argument;
    struct task *task = NULL;
    bool open = true;

    heartbeat_start("rngd-worker");
    for (unsigned turn = 1; open || task; turn++) {
        int wait_ms = task ? 0 : HEARTBEAT_INTERVAL_MS;

        task = NULL;
        if (turn % LAST_SHARE == 0)
            queue_take(&lane->last, 1, 0, &task);
        if (!task)
            task = take_first(lane, wait_ms, &open);
        if (!task)
            queue_take(&lane->last, 1, 0, &task);
        heartbeat();
        tasks_run(task);
        lane->jobs -= task != NULL;
    }
    heartbeat_stop();
    return NULL;
}

static void add_thread(struct lane *lane)
{
    lane->started += pthread_create(&lane->threads[lane->started], NULL, work, lane) == 0;
}

struct pool *pool_start(size_t threads)
{
    struct pool *pool = calloc(1, sizeof *pool + JOB_KINDS * threads * sizeof pool->threads[0]);
    bool started = true;

    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->starting, NULL);
    pool->threads_per_lane = threads;
    for (size_t kind = 0; kind < JOB_KINDS; kind++) {
        struct lane *lane = &pool->lanes[kind];
        queue_init(&lane->first);
        queue_init(&lane->last);
        lane->threads = pool->threads + kind * threads;
        add_thread(lane);
        started &= lane->started > 0;
    }
    if (started)
        return pool;
    pool_stop(pool);
    return NULL;
}

void pool_submit(struct pool *pool, enum job_kind kind, struct job *job)
{
    struct lane *lane = &pool->lanes[kind];
    size_t jobs = ++lane->jobs;

    pthread_mutex_lock(&pool->starting);
    if (lane->started < smaller(jobs, pool->threads_per_lane))
        add_thread(lane);
    pthread_mutex_unlock(&pool->starting);
    metrics_add(METRIC_JOBS, 1);
    queue_push(&lane->first, &job->task);
}

void pool_stop(struct pool *pool)
{
    if (!pool)
        return;
    for (struct lane *lane = pool->lanes; lane < pool->lanes + JOB_KINDS; lane++) {
        queue_close(&lane->first);
        for (size_t i = 0; i < lane->started; i++)
            pthread_join(lane->threads[i], NULL);
        queue_destroy(&lane->first);
        queue_destroy(&lane->last);
    }
    pthread_mutex_destroy(&pool->starting);
    free(pool);
}
