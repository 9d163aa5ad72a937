/* Threads for slow set-up, which would hold up an HTTP thread's other connections. */
#ifndef RNGD_POOL_H
#define RNGD_POOL_H

#include "base/queue.h"

struct pool;

/* NULL if memory or threads run out. */
struct pool *pool_start(size_t threads);
void pool_submit(struct pool *pool, struct task *task);

/* Finishes what was submitted, then frees the pool. Accepts NULL. */
void pool_stop(struct pool *pool);

#endif
