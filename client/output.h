/* Standard output, or in its place a file that appears whole or not at all. */
#pragma once

#include "support.h"

extern char output_draft[]; /* the path at which a file is being written, or empty */
extern struct format {
    const char *name;
    bool is_json, is_csv, is_npy, is_binary;
} format; /* known once the output is open */

void output_open(void);
void output_write(const char *bytes, size_t length);
void output_flush(void);  /* if the reader has gone, as head does, it exits quietly */
void output_finish(void); /* an exit without it leaves any earlier file as it was */
