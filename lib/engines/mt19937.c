/* Matsumoto and Nishimura's Mersenne Twister, as std::mt19937 seeds it. */
#include "engines/twister.h"

enum {
    WINDOW = 624,
    MIDDLE = 397
};

/* Replaces the words at x with their successors, and writes those tempered. */
SIMD_INLINE void twist(uint32_t *x, const uint32_t *middle, uint32_t *out)
{
    vu32 next = u32_load(x + 1);
    vu32 y = (u32_load(x) & 0x80000000) | (next & 0x7FFFFFFF);
    vu32 v = u32_load(middle) ^ y >> 1 ^ (-(next & 1) & 0x9908B0DF);

    u32_store(x, v);
    v ^= v >> 11;
    v ^= v << 7 & 0x9D2C5680;
    v ^= v << 15 & 0xEFC60000;
    u32_store(out, v ^ v >> 18);
}

static void renew(const struct gen_state *state, union twister_words *window, void *words)
{
    uint32_t *x = window->narrow, *out = words;
    size_t i = LANES32;

    (void)state;
    twist(x, x + MIDDLE, out);
    u32_store(x + WINDOW, u32_load(x)); /* for the loads that run off the end */
    for (; i < WINDOW - MIDDLE; i += LANES32)
        twist(x + i, x + i + MIDDLE, out + i);
    for (; i < WINDOW; i += LANES32)
        twist(x + i, x + (i + MIDDLE - WINDOW), out + i);
}

static const struct twister twister = {sizeof(uint32_t), WINDOW, 19937, renew};

static void start(const struct gen_state *state, void *memory)
{
    struct twister_work *work = memory;
    uint32_t *x = work->window.narrow;

    *work = (struct twister_work){.twister = &twister};
    x[0] = (uint32_t)state->seed;
    for (uint32_t i = 1; i < WINDOW; i++)
        x[i] = 1812433253 * (x[i - 1] ^ x[i - 1] >> 30) + i;
}

/* The seeding by an array of 2002: one pass adds the key in, and a second spreads it. */
static void start_from_key(const uint32_t *key, size_t length, void *memory)
{
    const size_t adding = length > WINDOW ? length : WINDOW;
    uint32_t *x = ((struct twister_work *)memory)->window.narrow;

    start(&(struct gen_state){.seed = 19650218}, memory);

    uint32_t last = x[0];
    for (uint32_t step = 0, i = 1, k = 0; step < adding + WINDOW - 1; step++) {
        last ^= last >> 30;
        last = x[i] =
            step < adding ? (x[i] ^ last * 1664525) + key[k] + k : (x[i] ^ last * 1566083941) - i;
        i = i + 1 < WINDOW ? i + 1 : 1;
        k = k + 1 < length ? k + 1 : 0;
    }
    x[0] = 0x80000000;
}

const struct rngd_engine PER_BACKEND(engine_mt19937) = {
    .name = "mt19937",
    .summary = "The Mersenne Twister, with a 32-bit seed; the words of std::mt19937 and NumPy's "
               "RandomState",
    .word_bits = 32,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SHORT_SEED | RNGD_ENGINE_SLOW_JUMP,
    .check = twister_check_short_seed,
    .start = start,
    .start_from_key = start_from_key,
    TWISTER_FIELDS,
};
