#include "core/cursor.h"

#include <string.h>

void cursor_init(struct cursor *cursor, const void *elements)
{
    cursor->elements = elements;
    cursor->period = 1;
    cursor->rank = 0;
}

void cursor_add_axis(struct cursor *cursor, uint64_t length, size_t stride)
{
    if (length == 1)
        return;
    cursor->axes[cursor->rank++] = (struct cursor_axis){length, stride};
    if (__builtin_mul_overflow(cursor->period, length, &cursor->period))
        cursor->period = UINT64_MAX;
}

void cursor_over(struct cursor *cursor, const struct argument *argument, size_t width)
{
    cursor_init(cursor, argument_elements(argument));
    if (argument->count > 1) {
        cursor_add_axis(cursor, width, 0);
        cursor_add_axis(cursor, argument->count, 1);
    }
}

static size_t smaller(uint64_t a, size_t b)
{
    return a < b ? (size_t)a : b;
}

/* The caller's array is of doubles or of int64_t, so it is read as bytes. */
static void copy_run(union scalar *out, const union scalar *elements, size_t stride, size_t count)
{
    if (stride == 1)
        memcpy(out, elements, count * sizeof *out);
    for (size_t i = 0; stride != 1 && i < count; i++)
        memcpy(out + i, elements + i * stride, sizeof *out);
}

/* Copies a run of the quickest axis at a time. There is at least one axis. */
static void walk(const struct cursor *cursor, uint64_t first, union scalar *out, size_t count)
{
    const struct cursor_axis *axes = cursor->axes;
    uint64_t turns[RNGD_AXES_MAX], start = first % axes[0].length;
    size_t row = 0; /* the offset at which the quickest axis begins */

    for (size_t k = 1; k < cursor->rank; k++) {
        first /= axes[k - 1].length;
        turns[k] = first % axes[k].length;
        row += (size_t)turns[k] * axes[k].stride;
    }
    for (size_t done = 0, run; done < count; done += run, start = 0) {
        run = smaller(axes[0].length - start, count - done);
        copy_run(out + done, cursor->elements + row + start * axes[0].stride, axes[0].stride, run);
        for (size_t k = 1; k < cursor->rank; k++) {
            row += axes[k].stride;
            if (++turns[k] < axes[k].length)
                break;
            row -= (size_t)turns[k] * axes[k].stride;
            turns[k] = 0;
        }
    }
}

void cursor_read(const struct cursor *cursor, uint64_t first, union scalar *out, size_t count)
{
    size_t filled = smaller(cursor->period, count);

    if (cursor->rank == 0)
        copy_run(out, cursor->elements, 0, filled);
    else
        walk(cursor, first, out, filled);
    for (; filled < count; filled *= 2)
        memcpy(out + filled, out, smaller(filled, count - filled) * sizeof *out);
}
