/* O'Neill's PCG XSL RR 128/64, seeded as NumPy's default_rng seeds it. */
#include "core/engine.h"
#include "engines/seed_sequence.h"
#include "simd/simd.h"

/* Arithmetic is modulo 2^128. */
struct u128 {
    uint64_t high, low;
};

/* The map s -> multiplier * s + increment. */
struct affine {
    struct u128 multiplier, increment;
};

struct pcg {
    struct u128 state, increment;
};

static const struct u128 ZERO = {0, 0};
static const struct u128 MULTIPLIER = {0x2360ED051FC65DA4, 0x4385DF649FCCF645};
static const struct u128 SUBSEQUENCE_STEPS = {0x9E3779B97F4A7C15, 0xF39CC0605CEDC835};

/* a b + c. */
static inline struct u128 multiply_add(struct u128 a, struct u128 b, struct u128 c)
{
#ifdef __SIZEOF_INT128__
    __uint128_t full = (__uint128_t)a.low * b.low + c.low;
    uint64_t low = (uint64_t)full, carry = (uint64_t)(full >> 64);
#else
    uint64_t a0 = (uint32_t)a.low, a1 = a.low >> 32, b0 = (uint32_t)b.low, b1 = b.low >> 32;
    uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    uint64_t low = a.low * b.low + c.low;
    uint64_t carry = a1 * b1 + (first >> 32) + (second >> 32) + (low < c.low);
#endif
    return (struct u128){a.high * b.low + (a.low * b.high + c.high + carry), low};
}

static inline struct u128 apply(struct affine map, struct u128 s)
{
    return multiply_add(s, map.multiplier, map.increment);
}

static struct affine twice(struct affine map)
{
    return (struct affine){multiply_add(map.multiplier, map.multiplier, ZERO),
                           apply(map, map.increment)};
}

static void advance(struct pcg *pcg, struct u128 steps)
{
    for (struct affine map = {MULTIPLIER, pcg->increment}; steps.high | steps.low;
         map = twice(map)) {
        if (steps.low & 1)
            pcg->state = apply(map, pcg->state);
        steps = (struct u128){steps.high >> 1, steps.high << 63 | steps.low >> 1};
    }
}

static size_t work_size(const struct gen_state *state)
{
    (void)state;
    return sizeof(struct pcg);
}

static void start_from_key(const uint32_t *key, size_t length, void *work)
{
    struct pcg *pcg = work;
    uint64_t q[4];

    spread_seed(q, key, length);
    pcg->increment = (struct u128){q[2] << 1 | q[3] >> 63, q[3] << 1 | 1};
    struct u128 sum = multiply_add((struct u128){q[0], q[1]}, (struct u128){0, 1}, pcg->increment);
    pcg->state = multiply_add(sum, MULTIPLIER, pcg->increment);
}

static void start(const struct gen_state *state, void *work)
{
    start_from_key((const uint32_t[]){(uint32_t)state->seed, (uint32_t)(state->seed >> 32)}, 2,
                   work);
    advance(work, multiply_add((struct u128){0, state->subsequence}, SUBSEQUENCE_STEPS, ZERO));
}

static rngd_status jump(const struct gen_state *state, void *work, uint64_t from, uint64_t to)
{
    (void)state;
    advance(work, (struct u128){0, to - from});
    return RNGD_OK;
}

static inline uint64_t word_of(struct u128 s)
{
    uint64_t folded = s.high ^ s.low, turn = s.high >> 58;
    return folded >> turn | folded << (-turn & 63);
}

static void fill(const struct gen_state *state, void *work, void *out, size_t count)
{
    struct pcg *pcg = work;
    const struct affine step = {MULTIPLIER, pcg->increment}, two_steps = twice(step);
    struct u128 last = pcg->state, next = apply(step, last);
    uint64_t *words = out;

    /* Odd and even words come from separate chains, which the CPU overlaps. */
    (void)state;
    for (const uint64_t *end = words + (count - count % 2); words != end; words += 2) {
        words[0] = word_of(next);
        next = apply(two_steps, next);
        last = apply(two_steps, last);
        words[1] = word_of(last);
    }
    if (count % 2)
        words[0] = word_of(next);
    pcg->state = count % 2 ? next : last;
}

const struct rngd_engine PER_BACKEND(engine_pcg64) = {
    .name = "pcg64",
    .summary = "A permuted 128-bit congruential generator; the words of NumPy's default_rng, with "
               "jumped(k) as subsequence k",
    .word_bits = 64,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SUBSEQUENCES,
    .work_size = work_size,
    .start = start,
    .start_from_key = start_from_key,
    .jump = jump,
    .fill = fill,
};
