#include "draw/generator_cache.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t uses;
static size_t count;

/* A scan of these takes about a microsecond, far less than the jump that it saves. */
static struct entry {
    uint64_t slot, last_use;
    rngd_gen *gen;
} entries[WARM_MAX];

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

uint64_t cache_slot(const rngd_gen *gen, const char *client, const char *stream)
{
    if (!is_worth_keeping(gen))
        return 0;

    uint64_t hash = mix(0xCBF29CE484222325, (uintptr_t)rngd_gen_engine(gen));
    hash = mix(mix(hash, rngd_gen_seed(gen)), rngd_gen_subsequence(gen));
    return mix_string(mix_string(hash, client), stream);
}

static struct entry *find(uint64_t slot)
{
    for (size_t i = 0; i < count; i++)
        if (entries[i].slot == slot)
            return &entries[i];
    return NULL;
}

static struct entry *make_room(void)
{
    struct entry *oldest = entries;

    if (count < WARM_MAX)
        return &entries[count++];
    for (size_t i = 1; i < count; i++)
        if (entries[i].last_use < oldest->last_use)
            oldest = &entries[i];
    return oldest;
}

void generator_cache_recall(uint64_t slot, rngd_gen *gen)
{
    if (!is_worth_keeping(gen))
        return;

    pthread_mutex_lock(&lock);
    const struct entry *entry = find(slot);
    if (entry)
        rngd_gen_warm_from(gen, entry->gen);
    pthread_mutex_unlock(&lock);
}

void generator_cache_keep(uint64_t slot, const rngd_gen *gen)
{
    rngd_gen *copy;

    if (!is_worth_keeping(gen) || rngd_gen_copy(&copy, gen) != RNGD_OK)
        return;

    pthread_mutex_lock(&lock);
    struct entry *entry = find(slot);
    entry = entry ? entry : make_room();
    rngd_gen *old = entry->gen;
    *entry = (struct entry){slot, ++uses, copy};
    pthread_mutex_unlock(&lock);
    rngd_gen_free(old);
}

void generator_cache_clear(void)
{
    while (count > 0) {
        rngd_gen_free(entries[--count].gen);
        entries[count].gen = NULL;
    }
}
