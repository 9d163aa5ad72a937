/* Hands work from one thread to another, first in, first out, without allocating. */
#ifndef RNGD_QUEUE_H
#define RNGD_QUEUE_H

#include <pthread.h>

#include "base/basics.h"

/* Lives inside the thing to be worked on; CONTAINER_OF finds that again. */
struct task {
    void (*run)(struct task *task);
    struct task *next;
};

struct queue {
    pthread_mutex_t lock;
    pthread_cond_t filled;
    struct task *first, **end;
    bool closed;
};

void queue_init(struct queue *queue);
void queue_destroy(struct queue *queue);

/* Returns whether the queue was empty. */
bool queue_push(struct queue *queue, struct task *task);

/*
 * Takes up to `most` tasks as a list, waiting up to wait_ms for the first; *tasks may be NULL.
 * Returns false once the queue is both closed and empty.
 */
bool queue_take(struct queue *queue, size_t most, int wait_ms, struct task **tasks);

void queue_close(struct queue *queue);

/* Runs a list in order. A task may free or requeue itself. */
void tasks_run(struct task *tasks);

#endif
