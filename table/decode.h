/* Bytes into text: the one place for a table's file, and for any body that the daemon is sent. */
#ifndef RNGD_TABLE_DECODE_H
#define RNGD_TABLE_DECODE_H

#include <stddef.h>

struct allocator {
    void *(*allocate)(void *context, size_t size); /* NULL refuses. Its owner frees the rest */
    void *context;
};

/* Leaves UTF-8 with no byte-order mark, in new memory if need be. A NUL must and will follow.
 * Returns NULL, or why the bytes are no text, in words that follow "the file". */
const char *decode_text(char **bytes, size_t *length, struct allocator allocator);

#endif
