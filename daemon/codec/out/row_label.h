/* The id that begins a row of text or CSV. */
#ifndef RNGD_ROW_LABEL_H
#define RNGD_ROW_LABEL_H

#include "codec/out/format.h"

/* The most that is written for an id of that length. */
#define ROW_LABEL_ROOM(length) (2 * (size_t)(length) + 4)

/* Writes the id, which a NUL follows, and the separator after it. Returns the end. */
char *write_row_label(char *out, struct span id, enum format format);

#endif
