/* Where the elements of a NumPy .npy file lie. */
#ifndef RNGD_TABLE_NPY_FILE_H
#define RNGD_TABLE_NPY_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NPY_MAGIC "\x93NUMPY"
#define NPY_AXES_MAX 8
#define NPY_REFUSAL_MAX 200

struct npy_file {
    size_t rank;
    uint64_t axes[NPY_AXES_MAX], count;
    const unsigned char *data;
    size_t element_size;
    char kind; /* 'f', 'i', 'u' or 'b' */
    bool big_endian, fortran_order;
};

bool npy_file_has_magic(const char *bytes, size_t length);

/* Reads versions 1 to 3, holding floats, integers or booleans. It borrows the bytes. */
bool npy_file_open(struct npy_file *file, const char *bytes, size_t length,
                   char refusal[NPY_REFUSAL_MAX]);

/* By its flat index in C order. */
const unsigned char *npy_file_element(const struct npy_file *file, uint64_t index);

#endif
