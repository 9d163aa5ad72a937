/* The quickest engine, where the CPU has instructions for AES. */
#include "engines/aes_unit.h"
#include "simd/simd.h"

static void fill(const struct gen_state *state, void *work, void *words, size_t count)
{
    (void)work;
    aes_unit_within(sizeof(vu64))->ars5_words(state, words, count);
}

static void fill_counters(uint64_t seed, const uint64_t *subsequences, const uint64_t *blocks,
                          uint32_t *words, size_t count)
{
    aes_unit_within(sizeof(vu64))->ars5_counters(seed, subsequences, blocks, words, count);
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
