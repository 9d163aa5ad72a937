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
    LEVELS_PER_HASH = 5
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

/* MurmurHash3's finaliser. */
SIMD_INLINE vu32 mix(vu32 x)
{
    x = (x ^ x >> 16) * 0x85EBCA6B;
    x = (x ^ x >> 13) * 0xC2B2AE35;
    return x ^ x >> 16;
}

SIMD_INLINE vu32 scramble(vu32 x, vu32 inner_key, vu32 outer_key)
{
    vu32 flips = {0};

#pragma GCC unroll 7
    for (unsigned depth = 0; depth < 32; depth += LEVELS_PER_HASH) {
        /* A node is the path to it, under a leading 1. */
        vu32 root = (x >> 1 | 1U << 31) >> (31 - depth);
        vu32 below = x << depth >> 1 | 1U << 31;
        vu32 tosses = mix(mix(root + inner_key) ^ outer_key);
#pragma GCC unroll 5
        for (unsigned level = 0; level < LEVELS_PER_HASH; level++) {
            if (depth + level < 32)
                flips = (flips + flips) | (tosses >> (below >> (31 - level)) & 1);
        }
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
