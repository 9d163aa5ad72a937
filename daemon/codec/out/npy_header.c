#include "codec/out/npy_header.h"

/* The magic, the version, and two bytes for the length of the rest. */
#define PREAMBLE "\x93NUMPY\1\0\0\0"
#define PREAMBLE_LENGTH (sizeof PREAMBLE - 1)

void npy_write_header(struct text *out, rngd_dtype dtype, const rngd_shape *shape)
{
    char axes[RNGD_SHAPE_TEXT_MAX];
    size_t start = out->length;

    text_add_span(out, (struct span){PREAMBLE, PREAMBLE_LENGTH});
    /* The kinds f, i and u are the first letters of the types' names. */
    text_printf(out, "{'descr': '<%c%zu', 'fortran_order': False, 'shape': (%s,), }",
                rngd_dtype_name(dtype)[0], rngd_dtype_size(dtype), rngd_shape_format(shape, axes));
    text_printf(out, "%*s\n", (int)(63 - (out->length - start) % 64), "");

    size_t length = out->length - start - PREAMBLE_LENGTH;
    out->at[start + PREAMBLE_LENGTH - 2] = (char)(length & 255);
    out->at[start + PREAMBLE_LENGTH - 1] = (char)(length >> 8);
}
