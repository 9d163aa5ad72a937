/* Saito and Matsumoto's Twister for graphics processors, as rocRAND seeds it. */
#include "engines/twister.h"
#include "generated/mtgp32_table.h"

enum {
    WINDOW = 351
};

struct tables {
    uint32_t recursion[16], tempering[16];
};

static void expand(uint32_t table[16], const uint32_t basis[4])
{
    table[0] = 0;
#pragma GCC unroll 16
    for (unsigned i = 1; i < 16; i++)
        table[i] = table[i & (i - 1)] ^ basis[__builtin_ctz(i)];
}

/* Replaces the words at x with their successors, and writes those tempered. */
SIMD_INLINE void twist(uint32_t *x, const uint32_t *before_pick, uint32_t *out,
                       const struct tables *tables)
{
    vu32 y = (u32_load(x) & 0xFFF80000) ^ u32_load(x + 1);
    vu32 t = u32_load(before_pick);

    y ^= y << 13 ^ u32_load(before_pick + 1) >> 4;
    y ^= u32_lookup16(tables->recursion, y);
    u32_store(x, y);
    t ^= t >> 16;
    u32_store(out, y ^ u32_lookup16(tables->tempering, t ^ t >> 8));
}

static void renew(const struct gen_state *state, union twister_words *window, void *words)
{
    const struct mtgp32_set *set = &mtgp32_sets[state->subsequence];
    uint32_t *x = window->narrow, *out = words;
    size_t ahead = set->pick - 1, i = LANES32;
    struct tables tables;

    expand(tables.recursion, set->recursion);
    expand(tables.tempering, set->tempering);
    twist(x, x + ahead, out, &tables);
    u32_store(x + WINDOW, u32_load(x)); /* for the loads that run off the end */
    for (; i + ahead < WINDOW; i += LANES32)
        twist(x + i, x + i + ahead, out + i, &tables);
    for (; i < WINDOW; i += LANES32)
        twist(x + i, x + (i + ahead - WINDOW), out + i, &tables);
}

static const struct twister twister = {sizeof(uint32_t), WINDOW, 11213, renew};

static rngd_status check(const struct gen_state *state, rngd_error **error)
{
    if (state->subsequence < MTGP32_SETS)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "subsequence",
                "subsequence must be at most %d, as it picks one of mtgp32's parameter sets; got "
                "%" PRIu64,
                MTGP32_SETS - 1, state->subsequence);
}

static void start(const struct gen_state *state, void *memory)
{
    const uint32_t *recursion = mtgp32_sets[state->subsequence].recursion;
    struct twister_work *work = memory;
    uint32_t *x = work->window.narrow;
    uint32_t hidden = recursion[2] ^ recursion[3] << 16, folded = hidden + (hidden >> 16);
    uint32_t filler = ((folded + (folded >> 8)) & 255) * 0x01010101;

    *work = (struct twister_work){.twister = &twister};
    x[0] = (uint32_t)((state->seed ^ state->seed >> 32) + state->subsequence + 1);
    for (uint32_t i = 1; i < WINDOW; i++)
        x[i] = (i == 1 ? hidden : filler) ^ (1812433253 * (x[i - 1] ^ x[i - 1] >> 30) + i);
}

const struct rngd_engine PER_BACKEND(engine_mtgp32) = {
    .name = "mtgp32",
    .summary = "The Twister for GPUs, with 512 parameter sets as subsequences and the seed folded "
               "to 32 bits; the words of rocRAND",
    .word_bits = 32,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SHORT_SEED | RNGD_ENGINE_SUBSEQUENCES |
             RNGD_ENGINE_SLOW_JUMP,
    .subsequence_count = MTGP32_SETS,
    .check = check,
    .start = start,
    TWISTER_FIELDS,
};
