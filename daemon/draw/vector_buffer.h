/* The library makes whole vectors, but a reply is cut wherever its buffer ends. This lies between.
 */
#ifndef RNGD_ON_DRAW_VECTOR_BUFFER_H
#define RNGD_ON_DRAW_VECTOR_BUFFER_H

#include "draw/read_ahead.h"

/* Starts zeroed. */
struct vector_buffer {
    char *bytes;
    size_t capacity, next, end; /* in scalars */
};

/* What it takes from the arena, for a draw of `count` scalars. */
size_t vector_buffer_memory(size_t width, uint64_t count);

/* Call before any values are taken. Unless 0, `piece` is the most scalars to make at once. */
bool vector_buffer_open(struct vector_buffer *buffer, const struct read_ahead *source, size_t piece,
                        struct problem *problem);

bool vector_buffer_take(struct vector_buffer *buffer, struct read_ahead *source, void *out,
                        size_t count);

#endif
