/* The rows of tests/data/golden-*.tsv, whose columns golden-draws.tsv describes. */
#ifndef RNGD_TESTS_LIB_GOLDEN_ROWS_H
#define RNGD_TESTS_LIB_GOLDEN_ROWS_H

#include "rngd.h"

struct golden {
    const char *state, *sampler;
    uint64_t hash;
    size_t count;
    const char *words; /* NULL for the engine's own */
};

/* A row lasts only for its call. */
void for_each_golden_in(const char *name, void (*visit)(const struct golden *golden));

/* The rows of all three files. */
void for_every_golden(void (*visit)(const struct golden *golden));

/* A row's generator, crafted words included. One exists at a time. */
rngd_gen *golden_gen(const struct golden *golden);

uint64_t golden_hash_of(const void *bytes, size_t size);

/* The hash of what that sampler draws in the row's place. */
uint64_t golden_hash_with(const struct golden *golden, const rngd_sampler *sampler);

#endif
