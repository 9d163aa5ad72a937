/* What the libFuzzer targets share. tests/fuzz/run builds and runs them. */
#ifndef RNGD_TESTS_FUZZ_H
#define RNGD_TESTS_FUZZ_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(int condition)
{
    if (!condition)
        abort();
}

/* A terminated copy, which the caller frees. */
static inline char *copy_of(const uint8_t *data, size_t size)
{
    char *copy = calloc(size + 1, 1);

    require(copy != NULL);
    return memcpy(copy, data, size);
}

#endif
