/* Files and folders that must survive a power cut. Failures are logged. */
#ifndef RNGD_FILES_H
#define RNGD_FILES_H

#include <limits.h>
#include <stdbool.h>

/* Creates the folder and any missing parents, for its owner alone. */
bool make_folder(const char *path);

/* A private, empty file beside `path`, in which to prepare it. */
bool draft_create(const char *path, char draft[PATH_MAX]);

/* Moves a finished draft to `path`. Unless `replace`, a file already there wins. */
bool draft_publish(const char *draft, const char *path, bool replace);

#endif
