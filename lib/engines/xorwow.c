/* Marsaglia's XORWOW, as rocRAND seeds it: a 160-bit xorshift, plus a counter. */
#include <string.h>

#include "core/engine.h"
#include "engines/gf2.h"

enum {
    WINDOW = 5,
    LIMBS = GF2_LIMBS(160),
    COUNTER_STEP = 362437,
    SUBSEQUENCE_LOG2 = 67,
};

/* The characteristic polynomial, 0x100000F0E0F3C0035000621210861003000060001, as gf2.h wants it. */
static const uint64_t MODULUS[LIMBS] = {0, 0x0006000100000000, 0x0006212108610030,
                                        0x00000F0E0F3C0035};

struct xorwow {
    uint32_t x[WINDOW], counter;
};

static inline uint32_t successor(uint32_t oldest, uint32_t newest)
{
    uint32_t t = oldest ^ oldest >> 2;
    return (newest ^ (t ^ t << 1)) ^ newest << 4;
}

/* Moves the window on by distance * 2^doublings, in the way that twister.c explains. */
static void jump_window(uint32_t window[WINDOW], uint64_t distance, unsigned doublings)
{
    uint64_t power[LIMBS], scratch[GF2_SCRATCH(LIMBS)];
    uint32_t x[64 * LIMBS + WINDOW], sum[WINDOW] = {0};

    PER_BACKEND(gf2_power)(power, distance, doublings, MODULUS, LIMBS, scratch);
    memcpy(x, window, sizeof sum);
    for (size_t i = 0; i < 64 * LIMBS; i++) {
        uint32_t picked = -(uint32_t)gf2_bit(power, i);
        x[i + WINDOW] = successor(x[i], x[i + WINDOW - 1]);
        for (size_t j = 0; j < WINDOW; j++)
            sum[j] ^= x[i + j] & picked;
    }
    memcpy(window, sum, sizeof sum);
}

static size_t work_size(const struct gen_state *state)
{
    (void)state;
    return sizeof(struct xorwow);
}

static void start(const struct gen_state *state, void *memory)
{
    uint32_t t0 = 1228688033 * ((uint32_t)state->seed ^ 0x2C7F967F);
    uint32_t t1 = 2073658381 * ((uint32_t)(state->seed >> 32) ^ 0xA03697CB);
    struct xorwow *work = memory;

    *work = (struct xorwow){
        .x = {123456789 + t0, 362436069 ^ t0, 521288629 + t1, 88675123 ^ t1, 5783321 + t0},
        .counter = 6615241 + t0 + t1,
    };
    if (state->subsequence)
        jump_window(work->x, state->subsequence, SUBSEQUENCE_LOG2);
}

static rngd_status jump(const struct gen_state *state, void *memory, uint64_t from, uint64_t to)
{
    struct xorwow *work = memory;

    (void)state;
    jump_window(work->x, to - from, 0);
    work->counter += COUNTER_STEP * (uint32_t)(to - from);
    return RNGD_OK;
}

static void fill(const struct gen_state *state, void *memory, void *out, size_t count)
{
    struct xorwow *work = memory;
    uint32_t a = work->x[0], b = work->x[1], c = work->x[2], d = work->x[3], e = work->x[4];
    uint32_t counter = work->counter, *words = out;

    (void)state;
    /* Five steps bring the window back to the same registers. */
    for (; count >= WINDOW; count -= WINDOW, words += WINDOW, counter += WINDOW * COUNTER_STEP) {
        words[0] = (a = successor(a, e)) + counter + COUNTER_STEP;
        words[1] = (b = successor(b, a)) + counter + 2 * COUNTER_STEP;
        words[2] = (c = successor(c, b)) + counter + 3 * COUNTER_STEP;
        words[3] = (d = successor(d, c)) + counter + 4 * COUNTER_STEP;
        words[4] = (e = successor(e, d)) + counter + 5 * COUNTER_STEP;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t newest = successor(a, e);
        a = b, b = c, c = d, d = e, e = newest;
        counter += COUNTER_STEP;
        words[i] = newest + counter;
    }
    *work = (struct xorwow){{a, b, c, d, e}, counter};
}

const struct rngd_engine PER_BACKEND(engine_xorwow) = {
    .name = "xorwow",
    .summary = "A xorshift plus a counter, whose neighbouring seeds are correlated; the words of "
               "rocRAND's default",
    .word_bits = 32,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SUBSEQUENCES,
    .pair_words = {[RNGD_FLOAT64] = 4, [RNGD_FLOAT32] = 2},
    .work_size = work_size,
    .start = start,
    .jump = jump,
    .fill = fill,
};
