#include "npy_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAGIC_LENGTH (sizeof NPY_MAGIC - 1)

#define refuse(refusal, ...) (snprintf(refusal, NPY_REFUSAL_MAX, __VA_ARGS__), false)

/* The rest of the header, which is a Python dict. */
struct cursor {
    const char *at, *end;
};

bool npy_file_has_magic(const char *bytes, size_t length)
{
    return length >= MAGIC_LENGTH && memcmp(bytes, NPY_MAGIC, MAGIC_LENGTH) == 0;
}

/* Moves past any blanks, and then past the word if it is next. */
static bool take(struct cursor *cursor, const char *word)
{
    while (cursor->at < cursor->end && isspace((unsigned char)*cursor->at))
        cursor->at++;
    if ((size_t)(cursor->end - cursor->at) < strlen(word) ||
        memcmp(cursor->at, word, strlen(word)) != 0)
        return false;
    cursor->at += strlen(word);
    return true;
}

/* What follows 'key':, or nothing if the key is missing. */
static struct cursor find_entry(struct cursor header, const char *key)
{
    const char *at = memmem(header.at, (size_t)(header.end - header.at), key, strlen(key));
    const char *colon = at ? memchr(at, ':', (size_t)(header.end - at)) : NULL;

    header.at = colon ? colon + 1 : header.end;
    take(&header, "");
    return header;
}

static bool read_type(struct npy_file *file, struct cursor entry)
{
    const char *at = entry.at;

    if (entry.end - at < 5 || (at[0] != '\'' && at[0] != '"') || at[4] != at[0] || !at[1] ||
        !strchr("<>|=", at[1]))
        return false;
    file->big_endian = at[1] == '>';
    file->kind = at[2];
    file->element_size = (size_t)(at[3] - '0');

    bool integer = file->kind == 'i' || file->kind == 'u';
    bool wide = at[3] == '2' || at[3] == '4' || at[3] == '8';
    if (file->kind == 'b')
        return at[3] == '1';
    return integer ? wide || at[3] == '1' : wide && file->kind == 'f';
}

static bool take_length(struct cursor *entry, uint64_t *length)
{
    const char *start = entry->at;

    for (*length = 0; entry->at < entry->end && isdigit((unsigned char)*entry->at); entry->at++)
        if (__builtin_mul_overflow(*length, 10, length) ||
            __builtin_add_overflow(*length, *entry->at - '0', length))
            return false;
    return entry->at > start;
}

/* A count that overflows stays at UINT64_MAX, which no file has room for. */
static bool read_shape(struct npy_file *file, struct cursor entry)
{
    file->rank = 0;
    file->count = 1;
    if (!take(&entry, "("))
        return false;
    while (!take(&entry, ")")) {
        if (file->rank == NPY_AXES_MAX || !take_length(&entry, &file->axes[file->rank]))
            return false;
        if (__builtin_mul_overflow(file->count, file->axes[file->rank++], &file->count))
            file->count = UINT64_MAX;
        take(&entry, "L"); /* from Python 2 */
        if (!take(&entry, ","))
            return take(&entry, ")");
    }
    return true;
}

static bool read_header(struct npy_file *file, struct cursor header, char *refusal)
{
    struct cursor type = find_entry(header, "descr"), order = find_entry(header, "fortran_order");

    if (!read_type(file, type))
        return refuse(refusal,
                      "the .npy header's descr starts `%.*s`; it must be a float of 2, 4 or 8 "
                      "bytes, an integer or a boolean",
                      type.end - type.at < 6 ? (int)(type.end - type.at) : 6, type.at);
    file->fortran_order = take(&order, "True");
    if (!file->fortran_order && !take(&order, "False"))
        return refuse(refusal, "the .npy header's fortran_order must be True or False");
    return read_shape(file, find_entry(header, "shape")) ||
           refuse(refusal, "the .npy header's shape must be a tuple of at most 8 lengths");
}

bool npy_file_open(struct npy_file *file, const char *bytes, size_t length,
                   char refusal[NPY_REFUSAL_MAX])
{
    unsigned version = length > MAGIC_LENGTH ? (unsigned char)bytes[MAGIC_LENGTH] : 1;

    if (version < 1 || version > 3)
        return refuse(refusal, "the .npy file has version %u at byte 6; versions 1 to 3 are read",
                      version);

    /* Two bytes of version, and then the header's length, least byte first. */
    size_t length_at = MAGIC_LENGTH + 2, header_start = length_at + (version == 1 ? 2 : 4);
    size_t data_start = header_start;
    for (size_t i = length_at; i < header_start && i < length; i++)
        data_start += (size_t)(unsigned char)bytes[i] << 8 * (i - length_at);
    if (length < data_start)
        return refuse(refusal,
                      "the .npy file is cut short at byte %zu, inside its header (with curl, use "
                      "--data-binary)",
                      length);
    if (!read_header(file, (struct cursor){bytes + header_start, bytes + data_start}, refusal))
        return false;

    size_t present = length - data_start, size = file->element_size;
    if (present % size != 0 || present / size != file->count)
        return refuse(refusal,
                      "the .npy file is %s: its header promises %" PRIu64 " elements of %zu "
                      "bytes, and %zu bytes follow from byte %zu",
                      present / size < file->count ? "cut short" : "too long", file->count, size,
                      present, data_start);
    file->data = (const unsigned char *)bytes + data_start;
    return true;
}

const unsigned char *npy_file_element(const struct npy_file *file, uint64_t index)
{
    uint64_t place = 0;

    if (!file->fortran_order)
        return file->data + index * file->element_size;
    for (size_t axis = file->rank; axis-- > 0; index /= file->axes[axis])
        place = place * file->axes[axis] + index % file->axes[axis];
    return file->data + place * file->element_size;
}
