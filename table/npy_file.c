#include "npy_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define MAGIC_LENGTH (sizeof NPY_MAGIC - 1)
#define refuse(refusal, ...) (snprintf(refusal, NPY_REFUSAL_MAX, __VA_ARGS__), false)

bool npy_file_has_magic(const char *bytes, size_t length)
{
    return length >= MAGIC_LENGTH && memcmp(bytes, NPY_MAGIC, MAGIC_LENGTH) == 0;
}

/* What follows 'key': in the header, which is a Python dict; or "" if the key is missing. */
static const char *find_entry(const char *header, const char *key)
{
    const char *at = strstr(header, key), *colon = at ? strchr(at, ':') : NULL;

    return colon ? colon + 1 + strspn(colon + 1, " ") : "";
}

static bool read_type(struct npy_file *file, const char *entry, bool holds_ids)
{
    const char *type = file->type;
    char *end;

    if (sscanf(entry, "%*1['\"]%10[^'\"]", file->type) != 1 || !strchr("<>|=", *type) ||
        !isalpha((unsigned char)type[1]) || type[2] < '1' || type[2] > '9')
        return false;
    file->big_endian = *type == '>';
    file->kind = type[1];
    file->element_size = strtoul(type + 2, &end, 10) * (file->kind == 'U' ? 4 : 1);

    const char *sizes = file->kind == 'b' ? "1" : file->kind == 'f' ? "248" : "1248";
    return !*end && strchr(holds_ids ? "iuUS" : "iufb", file->kind) &&
           (isupper((unsigned char)file->kind) || (!type[3] && strchr(sizes, type[2])));
}

/* A count that overflows stays at UINT64_MAX, which no file has room for. */
static bool read_shape(struct npy_file *file, const char *entry)
{
    char *at = (char *)entry + (*entry == '(');

    file->count = 1;
    for (file->rank = 0; file->rank < NPY_AXES_MAX && isdigit((unsigned char)*at); file->rank++) {
        file->axes[file->rank] = strtoull(at, &at, 10);
        if (__builtin_mul_overflow(file->count, file->axes[file->rank], &file->count))
            file->count = UINT64_MAX;
        at += strspn(at, "L, "); /* Python 2 wrote 3L */
    }
    return *entry == '(' && *at == ')';
}

static bool read_header(struct npy_file *file, const char *header, bool holds_ids, char *refusal)
{
    const char *type = find_entry(header, "descr"), *order = find_entry(header, "fortran_order");

    if (!read_type(file, type, holds_ids))
        return refuse(refusal, "the .npy header's descr starts `%.6s`; it must be %s", type,
                      holds_ids ? "an integer or a string, so save ids with astype(int) or (str)"
                                : "a float of 2, 4 or 8 bytes, an integer or a boolean");
    file->fortran_order = strncmp(order, "True", 4) == 0;
    if (!file->fortran_order && strncmp(order, "False", 5) != 0)
        return refuse(refusal, "the .npy header's fortran_order must be True or False");
    return read_shape(file, find_entry(header, "shape")) ||
           refuse(refusal, "the .npy header's shape must be a tuple of at most 8 lengths");
}

bool npy_file_open(struct npy_file *file, const char *bytes, size_t length, bool holds_ids,
                   char refusal[NPY_REFUSAL_MAX])
{
    unsigned version = length > MAGIC_LENGTH ? (unsigned char)bytes[MAGIC_LENGTH] : 1;
    char header[NPY_HEADER_MAX] = ""; /* more would be padding */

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
                      "the .npy file is cut short at byte %zu, inside its header (with curl, "
                      "use --data-binary)",
                      length);
    memcpy(header, bytes + header_start, MIN(data_start - header_start, sizeof header - 1));
    if (!read_header(file, header, holds_ids, refusal))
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

size_t npy_file_write_header(char out[NPY_HEADER_MAX], const char *type, const uint64_t *axes,
                             size_t rank)
{
    const size_t preamble = MAGIC_LENGTH + 4;
    char *at = out + preamble;

    at += snprintf(at, 64, "{'descr': '%.10s', 'fortran_order': False, 'shape': (", type);
    for (size_t axis = 0; axis < rank; axis++)
        at += snprintf(at, 22, "%" PRIu64 ",", axes[axis]);
    at += snprintf(at, 70, "), }%*s\n", (int)(63 - (at + 4 - out) % 64), "");

    const size_t rest = (size_t)(at - out) - preamble;
    memcpy(mempcpy(out, NPY_MAGIC, MAGIC_LENGTH), (uint8_t[]){1, 0, rest & 255, rest >> 8 & 255},
           4);
    return preamble + rest;
}
