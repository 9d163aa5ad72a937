/* The 64-bit Mersenne Twister, in both of the ways that C++ seeds it. */
#include <string.h>

#include "engines/twister.h"

enum {
    WINDOW = 312,
    MIDDLE = 156
};

/* Replaces the words at x with their successors, and writes those tempered. */
SIMD_INLINE void twist(uint64_t *x, const uint64_t *middle, uint64_t *out)
{
    vu64 next = u64_load(x + 1);
    vu64 y = (u64_load(x) & 0xFFFFFFFF80000000) | (next & 0x7FFFFFFF);
    vu64 v = u64_load(middle) ^ y >> 1 ^ (-(next & 1) & 0xB5026F5AA96619E9);

    u64_store(x, v);
    v ^= v >> 29 & 0x5555555555555555;
    v ^= v << 17 & 0x71D67FFFEDA60000;
    v ^= v << 37 & 0xFFF7EEE000000000;
    u64_store(out, v ^ v >> 43);
}

static void renew(const struct gen_state *state, union twister_words *window, void *words)
{
    uint64_t *x = window->wide, *out = words;
    size_t i = LANES64;

    (void)state;
    twist(x, x + MIDDLE, out);
    u64_store(x + WINDOW, u64_load(x)); /* for the loads that run off the end */
    for (; i < WINDOW - MIDDLE; i += LANES64)
        twist(x + i, x + i + MIDDLE, out + i);
    for (; i < WINDOW; i += LANES64)
        twist(x + i, x + (i + MIDDLE - WINDOW), out + i);
}

static const struct twister twister = {sizeof(uint64_t), WINDOW, 19937, renew};

static void start_directly(const struct gen_state *state, void *memory)
{
    struct twister_work *work = memory;
    uint64_t *x = work->window.wide;

    *work = (struct twister_work){.twister = &twister};
    x[0] = state->seed;
    for (uint64_t i = 1; i < WINDOW; i++)
        x[i] = 6364136223846793005 * (x[i - 1] ^ x[i - 1] >> 62) + i;
}

/* What std::seed_seq generates from one number. Pairs of halves make the words, low half first. */
static void start_by_seed_seq(const struct gen_state *state, void *memory)
{
    const uint32_t halves = 2 * WINDOW, near = 306, far = 317;
    struct twister_work *work = memory;
    uint32_t *b = work->window.narrow;

    *work = (struct twister_work){.twister = &twister};
    memset(b, 0x8B, halves * sizeof *b);
    for (uint32_t i = 0; i < halves; i++) {
        uint32_t mixed = b[i] ^ b[(i + near) % halves] ^ b[(i + halves - 1) % halves];
        uint32_t r = 1664525 * (mixed ^ mixed >> 27);
        b[i] = r + (i == 0 ? 1 : i) + (i == 1 ? (uint32_t)state->seed : 0);
        b[(i + near) % halves] += r;
        b[(i + far) % halves] += b[i];
    }
    for (uint32_t i = 0; i < halves; i++) {
        uint32_t mixed = b[i] + b[(i + near) % halves] + b[(i + halves - 1) % halves];
        uint32_t r = 1566083941 * (mixed ^ mixed >> 27);
        b[i] = r - i;
        b[(i + near) % halves] ^= r;
        b[(i + far) % halves] ^= b[i];
    }
}

const struct rngd_engine PER_BACKEND(engine_mt19937_64) = {
    .name = "mt19937-64",
    .summary = "The 64-bit Mersenne Twister; the words of std::mt19937_64, and of a Paddle "
               "operator that has its own seed",
    .word_bits = 64,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SLOW_JUMP,
    .start = start_directly,
    TWISTER_FIELDS,
};

const struct rngd_engine PER_BACKEND(engine_mt19937_64_seed_seq) = {
    .name = "mt19937-64-seed-seq",
    .summary = "The 64-bit Mersenne Twister with a 32-bit seed through std::seed_seq; what "
               "paddle.seed makes",
    .word_bits = 64,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SHORT_SEED | RNGD_ENGINE_SLOW_JUMP,
    .check = twister_check_short_seed,
    .start = start_by_seed_seq,
    TWISTER_FIELDS,
};
