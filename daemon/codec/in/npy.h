/* NumPy's .npy files. */
#ifndef RNGD_NPY_H
#define RNGD_NPY_H

#include "base/problem.h"
#include "base/shape.h"

/* A view of a file's bytes. Elements are converted as they are needed, since int8 would grow 8x. */
struct npy {
    struct shape shape;
    const unsigned char *data;
    size_t element_size;
    char kind; /* 'f', 'i', 'u' or 'b' */
    bool big_endian, fortran_order;
};

bool npy_has_magic(struct span file);

/* Reads versions 1 to 3, holding floats, integers or booleans. Problems blame `param`. */
bool npy_parse(struct span file, const char *param, struct npy *npy, struct problem *problem);

/* Converts `count` elements, starting at a flat index in C order. */
void npy_read(const struct npy *npy, uint64_t first, size_t count, double *out);

#endif
