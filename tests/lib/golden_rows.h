/* The rows of tests/data/golden-*.tsv, whose columns golden-draws.tsv describes. */
#ifndef RNGD_TESTS_LIB_GOLDEN_ROWS_H
#define RNGD_TESTS_LIB_GOLDEN_ROWS_H

#include <stddef.h>
#include <stdint.h>

struct golden {
    const char *state, *sampler;
    uint64_t hash;
    size_t count;
    const char *words; /* NULL for the engine's own */
};

/* A row lasts only for its call. */
void for_each_golden_in(const char *name, void (*visit)(const struct golden *golden));

#endif
