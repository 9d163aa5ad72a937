#include "codec/in/npy.h"

#include <iconv.h>
#include <inttypes.h>
#include <math.h>

#include "codec/number/number_write.h"

_Static_assert(NPY_AXES_MAX == AXES_MAX, "a file may have any shape");

bool npy_has_magic(struct span file)
{
    return npy_file_has_magic(file.at, file.length);
}

bool npy_parse(struct span file, const char *param, struct npy *npy, struct problem *problem)
{
    char refusal[NPY_REFUSAL_MAX];

    if (!npy_file_open(&npy->file, file.at, file.length, false, refusal))
        return refuse(problem, PROBLEM_MALFORMED_BODY, param, "%s", refusal);
    npy->shape.rank = npy->file.rank;
    memcpy(npy->shape.axes, npy->file.axes, npy->file.rank * sizeof *npy->file.axes);
    return true;
}

static uint64_t load(const unsigned char *at, size_t size, bool big_endian)
{
    uint64_t bits = 0;

    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | at[big_endian ? i : size - 1 - i];
    return bits;
}

static double convert(const struct npy_file *file, uint64_t bits)
{
    union {
        float single;
        uint64_t bits;
        double real;
    } value;

    if (file->kind == 'b')
        return bits != 0;
    if (file->kind == 'u')
        return (double)bits;
    if (file->kind == 'i') {
        unsigned unused = 64 - 8 * (unsigned)file->element_size;
        return (double)((int64_t)(bits << unused % 64) >> unused % 64);
    }
    if (file->element_size == 2) {
        uint16_t half = (uint16_t)bits;
        rngd_widen(&value.real, &half, RNGD_FLOAT16, 1);
        return value.real;
    }
    value.bits = bits;
    return file->element_size == 4 ? value.single : value.real;
}

void npy_read(const struct npy *npy, uint64_t first, size_t count, double *out)
{
    const struct npy_file *file = &npy->file;
    size_t size = file->element_size;

    if (file->kind == 'f' && size == sizeof *out && !file->big_endian && !file->fortran_order) {
        memcpy(out, file->data + first * size, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++)
        out[i] = convert(file, load(npy_file_element(file, first + i), size, file->big_endian));
}

const char *npy_read_integer(const struct npy *npy, uint64_t index, bool is_unsigned, int64_t *out)
{
    const struct npy_file *file = &npy->file;
    uint64_t bits = load(npy_file_element(file, index), file->element_size, file->big_endian);
    double real = convert(file, bits);
    bool is_wide = file->kind != 'f' && file->element_size == sizeof bits;

    if (real != floor(real))
        return "is not a whole number";
    if (!is_wide && fabs(real) >= 0x1p53)
        return "is a float of 2^53 or more, and may have been rounded; save it as an integer";
    *out = is_wide ? (int64_t)bits : (int64_t)real;
    if (is_unsigned)
        return real < 0 ? "must not be negative" : NULL;
    return real > 0 && *out < 0 ? "is above 2^63 - 1" : NULL;
}

static char *write_integer_id(char *out, const struct npy_file *file, const unsigned char *element)
{
    const uint64_t bits = load(element, file->element_size, file->big_endian);
    const unsigned unused = (64 - 8 * (unsigned)file->element_size) % 64;

    return file->kind == 'u' ? write_unsigned(out, bits)
                             : write_signed(out, (int64_t)(bits << unused) >> unused);
}

/* NumPy pads a string with NULs, and holds it as bytes or as UTF-32. NULL if it is not that. */
static char *write_string_id(char *out, const struct npy_file *file, const unsigned char *element,
                             iconv_t converter)
{
    size_t left = file->element_size, room = left;
    char *in = (char *)element, *end = out;

    if (file->kind == 'S')
        end = mempcpy(out, in, left);
    else if (iconv(converter, &in, &left, &end, &room) == (size_t)-1)
        return NULL;
    while (end > out && !end[-1])
        end--;
    return end;
}

bool npy_read_ids(struct span *bytes, struct arena *arena, struct problem *problem)
{
    char refusal[NPY_REFUSAL_MAX];
    struct npy_file file;

    if (!npy_file_open(&file, bytes->at, bytes->length, true, refusal))
        return refuse(problem, PROBLEM_MALFORMED_BODY, "ids", "%s", refusal);
    if (file.rank > 1 && (file.rank > 2 || file.axes[1] != 1))
        return refuse(problem, PROBLEM_INVALID_FIELD, "ids",
                      "ids must be a flat list; save one column of the .npy file");

    const bool is_integer = file.kind == 'i' || file.kind == 'u';
    const size_t room = is_integer ? 3 * file.element_size + 2 : file.element_size + 1;
    char *start = arena_alloc(arena, file.count * room + NUMBER_ROOM, problem), *out = start;
    if (!start)
        return false;
    iconv_t converter = iconv_open("UTF-8", file.big_endian ? "UTF-32BE" : "UTF-32LE");
    if ((intptr_t)converter == -1)
        return refuse_no_memory(problem);

    for (uint64_t i = 0; i < file.count && !problem->code; i++) {
        const unsigned char *element = npy_file_element(&file, i);
        char *end = is_integer ? write_integer_id(out, &file, element)
                               : write_string_id(out, &file, element, converter);
        const char *fault =
            end ? rngd_text_fault((rngd_text){out, (size_t)(end - out)}) : "is not Unicode";
        if (fault)
            problem_describe(problem, PROBLEM_INVALID_FIELD, "ids", "ids[%" PRIu64 "] %s", i,
                             fault);
        else
            out = mempcpy(end, "", 1);
    }
    iconv_close(converter);
    *bytes = span_between(start, out);
    return !problem->code;
}
