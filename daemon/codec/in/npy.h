/* NumPy's .npy files. */
#ifndef RNGD_NPY_H
#define RNGD_NPY_H

#include "base/arena.h"
#include "base/shape.h"
#include "base/text.h"
#include "table/npy_file.h"

/* A view of a file's bytes. Elements are converted as they are needed, since int8 would grow 8x. */
struct npy {
    rngd_shape shape;
    struct npy_file file;
};

bool npy_has_magic(struct span file);

/* Problems blame `param`. */
bool npy_parse(struct span file, const char *param, struct npy *npy, struct problem *problem);

/* Converts `count` elements, starting at a flat index in C order. */
void npy_read(const struct npy *npy, uint64_t first, size_t count, double *out);

/* One element, exactly, modulo 2^64. Returns NULL, or a reason as number_read.h does. */
const char *npy_read_integer(const struct npy *npy, uint64_t index, bool is_unsigned, int64_t *out);

/* Replaces a file of integers or strings with its ids in UTF-8, each followed by a NUL. */
bool npy_read_ids(struct span *file, struct arena *arena, struct problem *problem);

#endif
