/* The quickest engine, where the CPU has instructions for AES. */
#include <stdatomic.h>

#include "engines/aes_unit.h"
#include "simd/simd.h"

/* Threads that race here all store the same pointer. */
static const struct aes_unit *unit(void)
{
    static const struct aes_unit *_Atomic chosen;
    const struct aes_unit *found = atomic_load_explicit(&chosen, memory_order_relaxed);

    if (!found) {
        found = aes_unit_within(sizeof(vu64));
        atomic_store_explicit(&chosen, found, memory_order_relaxed);
    }
    return found;
}

static void fill(const struct gen_state *state, void *work, void *words, size_t count)
{
    (void)work;
    unit()->ars5_words(state, words, count);
}

static void fill_counters(uint64_t seed, const uint64_t *subsequences, const uint64_t *blocks,
                          uint32_t *words, size_t count)
{
    unit()->ars5_counters(seed, subsequences, blocks, words, count);
}

const struct rngd_engine PER_BACKEND(engine_ars5) = {
    .name = "ars5",
    .summary = "Counter-based like Philox, and quicker on a CPU with AES instructions; the words "
               "of Intel MKL's ARS5",
    .word_bits = 32,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SUBSEQUENCES | RNGD_ENGINE_COUNTER,
    .fill = fill,
    .fill_counters = fill_counters,
};
