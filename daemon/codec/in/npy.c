#include "codec/in/npy.h"

#include <inttypes.h>

#include "codec/number/number_read.h"

static const char magic[] = "\x93NUMPY";
#define MAGIC_LENGTH (sizeof magic - 1)

bool npy_has_magic(struct span file)
{
    return span_starts_with(file, magic);
}

/* What follows 'key': in the header, which is a Python dict. Empty if the key is missing. */
static struct span header_entry(struct span header, const char *key)
{
    const char *end = header.at + header.length;
    const char *at = memmem(header.at, header.length, key, strlen(key));
    const char *colon = at ? memchr(at, ':', (size_t)(end - at)) : NULL;

    return span_between(colon ? skip_blanks(colon + 1, end) : end, end);
}

static bool parse_type(struct span entry, struct npy *npy)
{
    const char *at = entry.at;

    if (entry.length < 5 || (at[0] != '\'' && at[0] != '"') || at[4] != at[0] || !at[1] ||
        !strchr("<>|=", at[1]))
        return false;
    npy->big_endian = at[1] == '>';
    npy->kind = at[2];
    npy->element_size = (size_t)(at[3] - '0');

    bool integer = npy->kind == 'i' || npy->kind == 'u';
    bool wide = at[3] == '2' || at[3] == '4' || at[3] == '8';
    if (npy->kind == 'b')
        return at[3] == '1';
    return integer ? wide || at[3] == '1' : wide && npy->kind == 'f';
}

static bool parse_shape(struct span entry, struct shape *shape)
{
    const char *close = memchr(entry.at, ')', entry.length);
    if (!close || entry.at[0] != '(')
        return false;

    struct span rest = span_between(entry.at + 1, close), axis;
    for (shape->rank = 0; span_split(&rest, ',', &axis);) {
        axis = span_trim(axis);
        if (axis.length == 0 && !rest.at)
            break;
        if (axis.length > 0 && axis.at[axis.length - 1] == 'L') /* from Python 2 */
            axis.length--;
        if (shape->rank == AXES_MAX || read_unsigned(axis, &shape->axes[shape->rank++]))
            return false;
    }
    return true;
}

static bool parse_header(struct span header, const char *param, struct npy *npy,
                         struct problem *problem)
{
    struct span type = header_entry(header, "descr");
    struct span order = header_entry(header, "fortran_order");

    if (!parse_type(type, npy))
        return refuse(problem, PROBLEM_MALFORMED_BODY, param,
                      "the .npy header's descr starts `%.*s`; it must be a float of 2, 4 or 8 "
                      "bytes, an integer or a boolean",
                      type.length < 6 ? (int)type.length : 6, type.at);
    npy->fortran_order = span_starts_with(order, "True");
    if (!npy->fortran_order && !span_starts_with(order, "False"))
        return refuse(problem, PROBLEM_MALFORMED_BODY, param,
                      "the .npy header's fortran_order must be True or False");
    if (!parse_shape(header_entry(header, "shape"), &npy->shape))
        return refuse(problem, PROBLEM_MALFORMED_BODY, param,
                      "the .npy header's shape must be a tuple of at most 8 lengths");
    return true;
}

static uint64_t load(const unsigned char *at, size_t size, bool big_endian)
{
    uint64_t bits = 0;

    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | at[big_endian ? i : size - 1 - i];
    return bits;
}

bool npy_parse(struct span file, const char *param, struct npy *npy, struct problem *problem)
{
    const unsigned char *bytes = (const unsigned char *)file.at;
    unsigned version = file.length > MAGIC_LENGTH ? bytes[MAGIC_LENGTH] : 1;

    if (version < 1 || version > 3)
        return refuse(problem, PROBLEM_MALFORMED_BODY, param,
                      "the .npy file has version %u at byte 6; versions 1 to 3 are read", version);

    size_t length_size = version == 1 ? 2 : 4;
    size_t header_start = MAGIC_LENGTH + 2 + length_size, data_start = header_start;
    if (file.length >= header_start)
        data_start += load(bytes + MAGIC_LENGTH + 2, length_size, false);
    if (file.length < data_start)
        return refuse(problem, PROBLEM_MALFORMED_BODY, param,
                      "the .npy file is cut short at byte %zu, inside its header (with curl, use "
                      "--data-binary)",
                      file.length);
    if (!parse_header(span_between(file.at + header_start, file.at + data_start), param, npy,
                      problem))
        return false;

    uint64_t count = shape_count(&npy->shape);
    size_t present = file.length - data_start;
    if (present % npy->element_size != 0 || present / npy->element_size != count)
        return refuse(problem, PROBLEM_MALFORMED_BODY, param,
                      "the .npy file is %s: its header promises %" PRIu64 " elements of %zu "
                      "bytes, and %zu bytes follow from byte %zu",
                      present / npy->element_size < count ? "cut short" : "too long", count,
                      npy->element_size, present, data_start);
    npy->data = bytes + data_start;
    return true;
}

static uint64_t fortran_index(const struct shape *shape, uint64_t c_index)
{
    uint64_t index = 0;

    for (size_t axis = shape->rank; axis-- > 0; c_index /= shape->axes[axis])
        index = index * shape->axes[axis] + c_index % shape->axes[axis];
    return index;
}

static double convert(const struct npy *npy, uint64_t bits)
{
    union {
        float single;
        uint64_t bits;
        double real;
    } value;

    if (npy->kind == 'b')
        return bits != 0;
    if (npy->kind == 'u')
        return (double)bits;
    if (npy->kind == 'i') {
        unsigned unused = 64 - 8 * (unsigned)npy->element_size;
        return (double)((int64_t)(bits << unused % 64) >> unused % 64);
    }
    if (npy->element_size == 2) {
        uint16_t half = (uint16_t)bits;
        rngd_widen(&value.real, &half, RNGD_FLOAT16, 1);
        return value.real;
    }
    value.bits = bits;
    return npy->element_size == 4 ? value.single : value.real;
}

void npy_read(const struct npy *npy, uint64_t first, size_t count, double *out)
{
    size_t size = npy->element_size;

    if (npy->kind == 'f' && size == sizeof *out && !npy->big_endian && !npy->fortran_order) {
        memcpy(out, npy->data + first * size, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t index = npy->fortran_order ? fortran_index(&npy->shape, first + i) : first + i;
        out[i] = convert(npy, load(npy->data + index * size, size, npy->big_endian));
    }
}
