#include "codec/shape.h"

#include "codec/number_write.h"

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
    char *at = out;

    for (size_t i = 0; i < shape->rank; i++) {
        if (i > 0)
            *at++ = ',';
        at = write_unsigned(at, shape->axes[i]);
    }
    *at = '\0';
    return out;
}
