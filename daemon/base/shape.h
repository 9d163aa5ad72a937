/* The axes of an array, in C order. */
#ifndef RNGD_SHAPE_H
#define RNGD_SHAPE_H

#include <stdint.h>

#include "base/text.h"

#define AXES_MAX 8

/* Room for a shape as text. */
#define SHAPE_TEXT_MAX 208

struct shape {
    size_t rank;                 /* 0 for a scalar */
    uint64_t axes[AXES_MAX + 1]; /* complex results add one */
};

/* The number of elements, or UINT64_MAX if that overflows. */
uint64_t shape_count(const struct shape *shape);

/* The same with empty axes as 1, since a reply still spells out each empty row. */
uint64_t shape_weight(const struct shape *shape);

bool shape_equal(const struct shape *a, const struct shape *b);

/* Writes "2,3" and returns `out`. */
const char *shape_format(const struct shape *shape, char out[SHAPE_TEXT_MAX]);

#endif
