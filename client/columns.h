/* Finds a function's arguments in a table. What is unclear is named, never guessed. */
#ifndef RNGD_CLIENT_COLUMNS_H
#define RNGD_CLIENT_COLUMNS_H

#include "arguments.h"

#define COLUMNS_MAX 2

/* Takes over the text, and adds the members of a JSON object: an array for each name. */
void columns_add_json(struct buffer *out, const char *file_name, struct buffer text,
                      const struct arguments *arguments, const char *const names[], size_t count);

#endif
