/*
 * Threads for work that is too slow for an HTTP thread. Each kind of job has a queue and threads of
 * its own, so that a short one never waits for a long one.
 */
#ifndef RNGD_POOL_H
#define RNGD_POOL_H

#include <stdatomic.h>

#include "base/queue.h"

enum job_kind {
    JOB_SHORT,  /* a few milliseconds at most */
    JOB_VALUES, /* the next part of a long reply */
    JOB_JUMP,   /* about ten milliseconds */
    JOB_MEDIUM, /* about a tenth of a second */
    JOB_LONG,   /* anything more */
    JOB_KINDS
};

/* The kind of a job whose time goes with the memory that it works through. */
static inline enum job_kind job_kind_for_bytes(size_t bytes)
{
    return bytes <= 1 << 20 ? JOB_SHORT : bytes <= 8 << 20 ? JOB_MEDIUM : JOB_LONG;
}

/* The kind of a job that makes a block of a reply in that many nanoseconds. */
static inline enum job_kind job_kind_for_block(double cost)
{
    return cost <= 4e6 ? JOB_VALUES : cost <= 4e7 ? JOB_JUMP : cost <= 4e8 ? JOB_MEDIUM : JOB_LONG;
}

struct job {
    struct task task;
    const atomic_bool *goes_last; /* may be NULL, and may be set while the job waits */
};

struct pool;

/* Each kind gets up to that many threads, as it needs them. NULL on failure. */
struct pool *pool_start(size_t threads);

void pool_submit(struct pool *pool, enum job_kind kind, struct job *job);

/* Runs what was submitted, then frees the pool. Accepts NULL. */
void pool_stop(struct pool *pool);

#endif
