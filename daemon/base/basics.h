/* What C leaves out. */
#ifndef RNGD_BASICS_H
#define RNGD_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline size_t smaller(size_t a, uint64_t b)
{
    return a < b ? a : (size_t)b;
}

#endif
