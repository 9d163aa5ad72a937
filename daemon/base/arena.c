#include "base/arena.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct arena_block {
    struct arena_block *next;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static size_t budget = SIZE_MAX / 2;
static atomic_size_t in_use;

void arena_set_budget(size_t bytes)
{
    budget = bytes;
}

size_t arena_bytes_in_use(void)
{
    return in_use;
}

bool arena_reserve(struct arena *arena, size_t size, struct problem *problem)
{
    if (size > budget - arena->charged)
        return refuse(problem, PROBLEM_TOO_MUCH_MEMORY, NULL,
                      "this request needs more than the server's whole budget of %zu bytes "
                      "(--max-memory); split it into smaller ones",
                      budget);

    /* Large requests leave the last sixteenth, so that they cannot shut out small ones. */
    size_t total = arena->charged + size;
    size_t ceiling = total <= (1 << 18) ? budget : budget - budget / 16;
    size_t before = atomic_load(&in_use);
    do {
        if (before > arena->charged && before + size > ceiling)
            return refuse(problem, PROBLEM_BUSY, NULL,
                          "other requests are using the server's memory budget (--max-memory); "
                          "try again shortly");
    } while (!atomic_compare_exchange_weak(&in_use, &before, before + size));
    arena->charged = total;
    arena->credit += size;
    return true;
}

bool arena_charge(struct arena *arena, size_t size, struct problem *problem)
{
    if (size > arena->credit && !arena_reserve(arena, size - arena->credit, problem))
        return false;
    arena->credit -= size;
    return true;
}

void *arena_grow(struct arena *arena, void *old, size_t size, struct problem *problem)
{
    struct arena_block **link = &arena->blocks;

    while (*link && (*link)->bytes != old)
        link = &(*link)->next;

    struct arena_block *next = *link ? (*link)->next : NULL;
    if (!arena_charge(arena, size - (*link ? (*link)->size : 0), problem))
        return NULL;

    struct arena_block *block = realloc(*link, sizeof *block + size);
    if (!block) {
        (void)refuse_no_memory(problem);
        return NULL;
    }
    block->next = next;
    block->size = size;
    *link = block;
    return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t size, struct problem *problem)
{
    return arena_grow(arena, NULL, size, problem);
}

void *arena_zalloc(struct arena *arena, size_t size, struct problem *problem)
{
    void *bytes = arena_alloc(arena, size, problem);
    return bytes ? memset(bytes, 0, size) : NULL;
}

void arena_discharge(struct arena *arena)
{
    in_use -= arena->charged;
    arena->charged = arena->credit = 0;
}

void arena_release(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    arena_discharge(arena);
}
