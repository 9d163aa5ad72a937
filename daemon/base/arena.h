/* A request's memory: charged to one budget that all requests share, and freed together. */
#ifndef RNGD_ARENA_H
#define RNGD_ARENA_H

#include "base/problem.h"

/* Starts zeroed. */
struct arena {
    struct arena_block *blocks;
    size_t charged;
    size_t credit; /* charged, but not yet used */
};

/* Call before starting threads. Until then there is no limit. */
void arena_set_budget(size_t bytes);
size_t arena_bytes_in_use(void);

/* These describe the problem when they fail. */
void *arena_alloc(struct arena *arena, size_t size, struct problem *problem);
void *arena_zalloc(struct arena *arena, size_t size, struct problem *problem);

/* Like realloc(), but only to a larger size. */
void *arena_grow(struct arena *arena, void *old, size_t size, struct problem *problem);

/* Accounts for memory that a library allocates on the request's behalf. */
bool arena_charge(struct arena *arena, size_t size, struct problem *problem);

/* Charges in advance, so that the budget cannot refuse the next `size` bytes. */
bool arena_reserve(struct arena *arena, size_t size, struct problem *problem);

/* Returns its share of the budget, ahead of arena_release(). */
void arena_discharge(struct arena *arena);

/* Frees everything. The arena may be used again. */
void arena_release(struct arena *arena);

#endif
