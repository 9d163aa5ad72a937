/* The daemon's limits on shapes. The library has their rules. */
#ifndef RNGD_SHAPE_H
#define RNGD_SHAPE_H

#include <rngd.h>

/* In a request. Ids add one to the reply, and so does a complex result or one of vectors. */
#define AXES_MAX 8
#define REPLY_AXES_MAX (AXES_MAX + 2)

/* The number of elements with empty axes as 1, since a reply still spells out each empty row. */
static inline uint64_t shape_weight(const rngd_shape *shape)
{
    uint64_t weight = 1;

    for (size_t i = 0; i < shape->rank; i++)
        if (shape->axes[i] && __builtin_mul_overflow(weight, shape->axes[i], &weight))
            return UINT64_MAX;
    return weight;
}

#endif
