/*
 * Sobol's points under Owen's nested scramble: whether a bit flips is a coin toss of its own for
 * each value of the bits above it. Those tosses form a binary tree, and one keyed hash supplies the
 * 31 of a subtree five levels deep.
 *
 * Two rows of keys follow sobol32's working state. Each goes on past the last dimension with the
 * first ones again, so that a vector can span points.
 */
#include <string.h>

#include "engines/sobol.h"
#include "generated/sobol_table.h"

enum {
    LEVELS_PER_HASH = 5,
    HASHES = (32 + LEVELS_PER_HASH - 1) / LEVELS_PER_HASH
};

extern const struct rngd_engine PER_BACKEND(engine_philox);

static size_t key_row_length(const struct gen_state *state)
{
    return (size_t)state->dimensions + LANES32_MAX;
}

static uint32_t *key_row(const struct gen_state *state, void *work, size_t row)
{
    return (uint32_t *)work + PER_BACKEND(sobol_work_size)(state) / sizeof(uint32_t) +
           row * key_row_length(state);
}

static size_t work_size(const struct gen_state *state)
{
    return PER_BACKEND(sobol_work_size)(state) + 2 * key_row_length(state) * sizeof(uint32_t);
}

static void start(const struct gen_state *state, void *work)
{
    PER_BACKEND(sobol_start)(state, work);
    for (size_t row = 0; row < 2; row++) {
        struct gen_state source = {.seed = state->seed,
                                   .subsequence = state->subsequence,
                                   .position = row * SOBOL_DIMENSIONS_MAX};
        uint32_t *keys = key_row(state, work, row);

        PER_BACKEND(engine_philox).fill(&source, NULL, keys, state->dimensions);
        for (size_t d = state->dimensions; d < key_row_length(state); d++)
            keys[d] = keys[d - state->dimensions];
    }
}

/* MurmurHash3's finaliser is fold(), stir() and fold(). This is linear, and its own inverse. */
SIMD_INLINE vu32 fold(vu32 x)
{
    return x ^ x >> 16;
}

/* The hashes go side by side, to hide the multiply's latency. */
SIMD_INLINE void stir(vu32 x[HASHES])
{
    UNROLLED_FOR (i, HASHES)
        x[i] *= 0x85EBCA6B;
    UNROLLED_FOR (i, HASHES)
        x[i] = (x[i] ^ x[i] >> 13) * 0xC2B2AE35;
}

/*
 * The flips of x's five bits from `depth` down, as the top five bits. A node of their subtree is
 * the path to it under a leading 1, and its toss is that bit of `tosses`.
 */
SIMD_INLINE vu32 flips_at(vu32 x, unsigned depth, vu32 tosses)
{
#define NODES(path) (1U << (2 + (path) / 8) | 1U << (4 + (path) / 4) | 1U << (8 + (path) / 2))
    static const uint32_t middle_nodes[16] = {
        NODES(15), NODES(14), NODES(13), NODES(12), NODES(11), NODES(10), NODES(9), NODES(8),
        NODES(7),  NODES(6),  NODES(5),  NODES(4),  NODES(3),  NODES(2),  NODES(1), NODES(0)};
    const vu32 inverted_path = ~x << depth >> 28;

    /* A carry takes each middle toss to its level's last bit, and a product takes them on. */
    uint32_t moves = 1U << (30 - 3) | 1U << (29 - 7) | 1U << (28 - 15);
    __asm__("" : "+r"(moves)); /* or the compiler makes three shifts of it */
    vu32 carried = ((tosses & u32_lookup16(middle_nodes, inverted_path)) + 0x7F74) & 0x8088;
    vu32 middle = carried * moves & 0x70000000;

    return (tosses << 30 & 0x80000000) | middle | (tosses << inverted_path >> 4 & 0x08000000);
}

/* A hash is two finalisers with the outer key between them, where the folds that meet cancel. */
SIMD_INLINE vu32 scramble(vu32 x, vu32 inner_key, vu32 outer_key)
{
    vu32 hashes[HASHES], flips = {0};

    UNROLLED_FOR (i, HASHES) {
        vu32 root = (x >> 1 | 1U << 31) >> (31 - i * LEVELS_PER_HASH);
        hashes[i] = fold(root + inner_key);
    }
    stir(hashes);
    UNROLLED_FOR (i, HASHES)
        hashes[i] ^= fold(outer_key);
    stir(hashes);
    UNROLLED_FOR (from_last, HASHES) {
        unsigned i = HASHES - 1 - from_last;
        flips = flips >> LEVELS_PER_HASH | flips_at(x, i * LEVELS_PER_HASH, fold(hashes[i]));
    }
    return x ^ flips;
}

static void fill(const struct gen_state *state, void *work, void *out, size_t count)
{
    const uint32_t *inner = key_row(state, work, 0), *outer = key_row(state, work, 1);
    const size_t dimensions = state->dimensions, stride = LANES32 % dimensions;
    size_t d = (size_t)(state->position % dimensions);
    uint32_t *words = out;

    PER_BACKEND(sobol_fill)(state, work, words, count);
    for (; count >= LANES32; count -= LANES32, words += LANES32) {
        u32_store(words, scramble(u32_load(words), u32_load(inner + d), u32_load(outer + d)));
        d = d + stride < dimensions ? d + stride : d + stride - dimensions;
    }
    if (count > 0) {
        vu32 last = {0};
        memcpy(&last, words, count * sizeof *words);
        last = scramble(last, u32_load(inner + d), u32_load(outer + d));
        memcpy(words, &last, count * sizeof *words);
    }
}

const struct rngd_engine PER_BACKEND(engine_scrambled_sobol32) = {
    .name = "scrambled-sobol32",
    .summary = "Sobol's points, Owen-scrambled by seed and subsequence; the Sobol engine for "
               "unbounded distributions and error estimates",
    .word_bits = 32,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SUBSEQUENCES | RNGD_ENGINE_DIMENSIONS,
    .check = PER_BACKEND(sobol_check),
    .length = PER_BACKEND(sobol_length),
    .work_size = work_size,
    .start = start,
    .jump = PER_BACKEND(sobol_jump),
    .fill = fill,
};
