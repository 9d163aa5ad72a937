#include "base/queue.h"

#include "base/clock.h"

void queue_init(struct queue *queue)
{
    pthread_condattr_t monotonic;

    *queue = (struct queue){.end = &queue->first};
    pthread_mutex_init(&queue->lock, NULL);
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&queue->filled, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

void queue_destroy(struct queue *queue)
{
    pthread_cond_destroy(&queue->filled);
    pthread_mutex_destroy(&queue->lock);
}

bool queue_push(struct queue *queue, struct task *task)
{
    task->next = NULL;
    pthread_mutex_lock(&queue->lock);
    bool was_empty = !queue->first;
    *queue->end = task;
    queue->end = &task->next;
    pthread_cond_signal(&queue->filled);
    pthread_mutex_unlock(&queue->lock);
    return was_empty;
}

bool queue_take(struct queue *queue, size_t most, int wait_ms, struct task **tasks)
{
    pthread_mutex_lock(&queue->lock);
    if (!queue->first && !queue->closed && wait_ms > 0) {
        int64_t until = clock_now() + wait_ms * MILLISECOND;
        struct timespec deadline = {until / SECOND, until % SECOND * 1000};
        // NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions): returning early is allowed
        pthread_cond_timedwait(&queue->filled, &queue->lock, &deadline);
    }

    struct task **cut = tasks;
    for (*tasks = queue->first; *cut && most > 0; most--)
        cut = &(*cut)->next;
    queue->first = *cut;
    *cut = NULL;
    if (!queue->first)
        queue->end = &queue->first;

    bool more = *tasks || !queue->closed;
    pthread_mutex_unlock(&queue->lock);
    return more;
}

void queue_close(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_cond_broadcast(&queue->filled);
    pthread_mutex_unlock(&queue->lock);
}

void tasks_run(struct task *tasks)
{
    while (tasks) {
        struct task *task = tasks;
        tasks = task->next;
        task->run(task);
    }
}
