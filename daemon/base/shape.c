#include "base/shape.h"

#include <inttypes.h>

uint64_t shape_weight(const struct shape *shape)
{
    uint64_t weight = 1;

    for (size_t i = 0; i < shape->rank; i++)
        if (shape->axes[i] && __builtin_mul_overflow(weight, shape->axes[i], &weight))
            return UINT64_MAX;
    return weight;
}

uint64_t shape_count(const struct shape *shape)
{
    for (size_t i = 0; i < shape->rank; i++)
        if (shape->axes[i] == 0)
            return 0;
    return shape_weight(shape);
}

bool shape_equal(const struct shape *a, const struct shape *b)
{
    return a->rank == b->rank && memcmp(a->axes, b->axes, a->rank * sizeof a->axes[0]) == 0;
}

const char *shape_format(const struct shape *shape, char out[SHAPE_TEXT_MAX])
{
    struct text text = text_over(out, SHAPE_TEXT_MAX);

    for (size_t i = 0; i < shape->rank; i++)
        text_printf(&text, "%s%" PRIu64, i ? "," : "", shape->axes[i]);
    return out;
}
