/* A progress bar on standard error, drawn only once a download has proved long. */
#ifndef RNGD_CLIENT_PROGRESS_H
#define RNGD_CLIENT_PROGRESS_H

#include <stddef.h>

/* Learns the reply's size from its headers. */
void progress_read_header(const char *line, size_t length);
void progress_advance(const char *bytes, size_t length);

/* Wipes the bar, if one was drawn. */
void progress_end(void);

#endif
