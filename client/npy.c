/* Just enough of NumPy's .npy to send a part of an array. The daemon reads the elements. */
#include "client.h"

#define MAGIC "\x93NUMPY"
#define VERSION_AT (sizeof MAGIC - 1)
#define LENGTH_AT (VERSION_AT + 2)

bool npy_has_magic(struct buffer file)
{
    return strncmp(file.at, MAGIC, VERSION_AT) == 0;
}

/* What follows 'key': in the header, less any opening quote or bracket. */
static const char *header_entry(const char *header, const char *key)
{
    const char *at = strstr(header, key);

    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": (") : "";
}

static size_t element_size(const struct array *array)
{
    return strtoul(array->type + 2, NULL, 10);
}

bool npy_parse(struct buffer file, struct array *array)
{
    size_t start = LENGTH_AT + (file.at[VERSION_AT] == 1 ? 2 : 4);
    const char *end = file.length > start ? memchr(file.at + start, '\n', file.length - start) : 0;

    if (!end)
        return false;
    const char *header = text_of("%.*s", (int)(end - (file.at + start)), file.at + start);
    *array = (struct array){
        .is_fortran = *header_entry(header, "fortran_order") == 'T', .count = 1, .data = end + 1};
    snprintf(array->type, sizeof array->type, "%.3s", header_entry(header, "descr"));

    char *at = (char *)header_entry(header, "shape");
    for (; isdigit((unsigned char)*at) && array->rank < AXES_MAX; at += strspn(at, "L, ")) {
        array->axes[array->rank] = strtoul(at, &at, 10);
        if (__builtin_mul_overflow(array->count, array->axes[array->rank++], &array->count))
            return false;
    }
    size_t size = element_size(array), present = (size_t)(file.at + file.length - array->data);
    return *at == ')' && size > 0 && present % size == 0 && present / size == array->count;
}

void npy_add_header(struct buffer *out, const char *type, const char *axes)
{
    const char *entries =
        text_of("{'descr': '%s', 'fortran_order': False, 'shape': (%s,), }", type, axes);
    size_t length = (strlen(entries) + LENGTH_AT + 2) / 64 * 64 + 64 - (LENGTH_AT + 2);

    buffer_add(out, MAGIC);
    buffer_add_bytes(out, (unsigned char[]){1, 0, length & 255, length >> 8 & 255}, 4);
    buffer_add(out, text_of("%-*s\n", (int)length - 1, entries));
}

static size_t fortran_index(const struct array *array, size_t c_index)
{
    size_t index = 0;

    for (size_t axis = array->rank; axis-- > 0; c_index /= array->axes[axis])
        index = index * array->axes[axis] + c_index % array->axes[axis];
    return index;
}

void npy_add_piece(struct buffer *out, const struct array *array, size_t first, size_t count)
{
    size_t size = element_size(array);

    npy_add_header(out, array->type, text_of("%zu", count));
    if (!array->is_fortran)
        buffer_add_bytes(out, array->data + first * size, count * size);
    for (size_t i = first; array->is_fortran && i < first + count; i++)
        buffer_add_bytes(out, array->data + fortran_index(array, i) * size, size);
}
