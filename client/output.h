/* Where a reply goes: standard output, or a file that appears whole or not at all. */
#ifndef RNGD_CLIENT_OUTPUT_H
#define RNGD_CLIENT_OUTPUT_H

#include "support.h"

/* The format that a file's extension asks for, or "text". The path may be NULL. */
const char *output_format_for(const char *path);

/* Call before drawing, so that a bad path costs no values. NULL and "-" mean standard output. */
void output_open(const char *path);
bool output_is_terminal(void);

/* What to add to the message if writing fails. */
void output_set_advice(const char *advice);

/* If the reader has gone, as head does, this exits quietly. */
void output_write(const char *bytes, size_t length);

/* Puts the file in place. An exit without this leaves any earlier file as it was. */
void output_finish(void);

#endif
