#include "draw/generator_cache.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

/* A Twister's generator and its entry, rounded up. */
#define ENTRY_BYTES 6144

struct kept {
    uint64_t slot; /* first, so that a slot and its entry compare alike */
    rngd_gen *gen;
    TAILQ_ENTRY(kept) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t count, capacity;
static void *by_slot;
static TAILQ_HEAD(, kept) by_age = TAILQ_HEAD_INITIALIZER(by_age);

void generator_cache_set_capacity(size_t bytes)
{
    capacity = bytes / ENTRY_BYTES;
}

/* Under `like`, a generator also holds words that it fetched early. */
static size_t entries_for(const rngd_gen *gen)
{
    return rngd_gen_like(gen) ? 2 : 1;
}

static bool is_worth_keeping(const rngd_gen *gen)
{
    return rngd_engine_flags(rngd_gen_engine(gen)) & RNGD_ENGINE_SLOW_JUMP;
}

/* One step of FNV-1a. A collision costs a jump, never a wrong value. */
static uint64_t mix(uint64_t hash, uint64_t word)
{
    return (hash ^ word) * 0x100000001B3;
}

static uint64_t mix_string(uint64_t hash, const char *string)
{
    for (; *string; string++)
        hash = mix(hash, (unsigned char)*string);
    return mix(hash, 0);
}

uint64_t generator_cache_slot(const rngd_gen *gen, const char *client, const char *stream)
{
    if (!is_worth_keeping(gen))
        return 0;

    uint64_t hash = mix(0xCBF29CE484222325, (uintptr_t)rngd_gen_engine(gen));
    hash = mix(mix(hash, rngd_gen_seed(gen)), rngd_gen_subsequence(gen));
    hash = mix(hash, (uintptr_t)rngd_gen_like(gen));
    return mix_string(mix_string(hash, client), stream);
}

static int compare_slots(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static struct kept *find(uint64_t slot)
{
    struct kept **found = tfind(&slot, &by_slot, compare_slots);
    return found ? *found : NULL;
}

static void free_entry(struct kept *entry)
{
    rngd_gen_free(entry->gen);
    free(entry);
}

static void evict(struct kept *entry)
{
    tdelete(entry, &by_slot, compare_slots);
    TAILQ_REMOVE(&by_age, entry, link);
    count -= entries_for(entry->gen);
    free_entry(entry);
}

void generator_cache_recall(uint64_t slot, rngd_gen *gen)
{
    if (!is_worth_keeping(gen))
        return;

    pthread_mutex_lock(&lock);
    const struct kept *entry = find(slot);
    if (entry)
        rngd_gen_warm_from(gen, entry->gen);
    pthread_mutex_unlock(&lock);
}

void generator_cache_keep(uint64_t slot, const rngd_gen *gen)
{
    struct kept *entry = is_worth_keeping(gen) ? calloc(1, sizeof *entry) : NULL;
    if (!entry)
        return;

    entry->slot = slot;
    bool kept = rngd_gen_copy(&entry->gen, gen) == RNGD_OK;
    pthread_mutex_lock(&lock);
    struct kept *old = find(slot);
    if (old)
        evict(old);
    kept = kept && tsearch(entry, &by_slot, compare_slots);
    if (kept) {
        TAILQ_INSERT_TAIL(&by_age, entry, link);
        for (count += entries_for(gen); count > capacity;)
            evict(TAILQ_FIRST(&by_age));
    }
    pthread_mutex_unlock(&lock);
    if (!kept)
        free_entry(entry);
}

void generator_cache_clear(void)
{
    while (count > 0)
        evict(TAILQ_FIRST(&by_age)); // NOLINT(clang-analyzer-unix.Malloc): it misreads TAILQ_REMOVE
}
