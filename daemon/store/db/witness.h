/*
 * A copy of SQLite's count of commits, in a file of its own.
 *
 * SQLite takes a damaged record in its log for the log's end, and silently drops all that follows.
 * The copy is written after each commit and never synced: it may lag, but is never ahead of a
 * sound store.
 */
#ifndef RNGD_WITNESS_H
#define RNGD_WITNESS_H

#include <stdint.h>

/* 0 if the file is missing or unsound. */
int64_t witness_read(const char *path);

/* Creates the file if need be. On failure it logs, and gives -1, which witness_write() accepts. */
int witness_open(const char *path);

void witness_write(int file, int64_t commits);

#endif
