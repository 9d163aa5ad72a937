/*
 * Which element of an array goes with each scalar of a result.
 *
 * The result is walked like an odometer, and each axis has a stride through the array. A stride of
 * 0 repeats an element, and after the last axis the walk starts again.
 */
#ifndef RNGD_CORE_CURSOR_H
#define RNGD_CORE_CURSOR_H

#include "core/param.h"

struct cursor {
    const union scalar *elements;
    uint64_t period; /* scalars before it starts again */
    size_t rank;
    struct cursor_axis {
        uint64_t length;
        size_t stride;
    } axes[RNGD_AXES_MAX]; /* the quickest first */
};

/* Starts with no axes, which gives every scalar the first element. */
void cursor_init(struct cursor *cursor, const void *elements);

/* Adds an axis that turns more slowly than those so far. Its length is not 0. */
void cursor_add_axis(struct cursor *cursor, uint64_t length, size_t stride);

/* Value i takes element i % count of an argument that is not empty, for all `width` scalars. */
void cursor_over(struct cursor *cursor, const struct argument *argument, size_t width);

/* Copies the elements for scalars first, first + 1, ... */
void cursor_read(const struct cursor *cursor, uint64_t first, union scalar *out, size_t count);

#endif
