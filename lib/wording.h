/* Pieces of error messages. */
#ifndef RNGD_WORDING_H
#define RNGD_WORDING_H

#include <stdbool.h>
#include <stddef.h>

/* A short string that can be returned by value. What does not fit is cut off. */
struct phrase {
    char text[256];
};

/* Appends an item to a list parted by commas. */
void phrase_add_item(struct phrase *list, const char *item);

/* A number, in no more digits than it takes to read it back. */
struct phrase phrase_of_real(double x);

/* Whether the `length` bytes at `text` spell `name`. */
bool text_is(const char *text, size_t length, const char *name);

/* How much of a caller's text to quote, for "%.*s". */
int quoted_length(size_t length);

#endif
