/* NumPy's .npy files: where the elements of one lie, and the header that begins one. */
#ifndef RNGD_TABLE_NPY_FILE_H
#define RNGD_TABLE_NPY_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NPY_MAGIC "\x93NUMPY"
#define NPY_AXES_MAX 8
#define NPY_HEADER_MAX 512
#define NPY_REFUSAL_MAX 200

struct npy_file {
    size_t rank, element_size;
    uint64_t axes[NPY_AXES_MAX], count;
    const unsigned char *data;
    char type[12]; /* as NumPy spells it: "<f8" */
    char kind;     /* 'f', 'i', 'u' or 'b'; for text, 'U' or 'S' */
    bool big_endian, fortran_order;
};

bool npy_file_has_magic(const char *bytes, size_t length);

/* Reads versions 1 to 3, holding numbers, or for ids integers or text. It borrows the bytes. */
bool npy_file_open(struct npy_file *file, const char *bytes, size_t length, bool holds_ids,
                   char refusal[NPY_REFUSAL_MAX]);

/* By its flat index in C order. */
const unsigned char *npy_file_element(const struct npy_file *file, uint64_t index);

/* Writes version 1, for up to 16 axes in C order. Returns the header's length. */
size_t npy_file_write_header(char out[NPY_HEADER_MAX], const char *type, const uint64_t *axes,
                             size_t rank);

#endif
