#include "draw/vector_buffer.h"

#include "base/text.h"

#define USUAL_SCALARS 4096

/* Vectors that are made together share each pass over a covariance's factor. */
#define SHARING_VECTORS 16
#define SHARING_WIDTH_MAX 8192

static size_t capacity_for(size_t width, uint64_t count)
{
    size_t least = width <= SHARING_WIDTH_MAX ? SHARING_VECTORS : 1, usual = USUAL_SCALARS / width;
    return smaller(width * (usual > least ? usual : least), count);
}

size_t vector_buffer_memory(size_t width, uint64_t count)
{
    return width > 1 ? capacity_for(width, count) * sizeof(double) : 0;
}

bool vector_buffer_open(struct vector_buffer *buffer, const struct read_ahead *source, size_t piece,
                        struct problem *problem)
{
    size_t size = vector_buffer_memory(source->width, source->left);

    if (size == 0)
        return true;
    buffer->capacity =
        capacity_for(source->width, piece ? smaller(piece, source->left) : source->left);
    buffer->bytes = arena_alloc(source->arena, size, problem);
    return buffer->bytes != NULL;
}

bool vector_buffer_take(struct vector_buffer *buffer, struct read_ahead *source, void *out,
                        size_t count)
{
    const size_t size = source->size;

    if (!buffer->bytes)
        return read_ahead_take(source, out, count);
    for (size_t taken = 0, length; taken < count; taken += length) {
        if (buffer->next == buffer->end) {
            buffer->next = 0;
            buffer->end = smaller(buffer->capacity, source->left);
            if (!read_ahead_take(source, buffer->bytes, buffer->end))
                return false;
        }
        length = smaller(count - taken, buffer->end - buffer->next);
        memcpy((char *)out + taken * size, buffer->bytes + buffer->next * size, length * size);
        buffer->next += length;
    }
    return true;
}
