/*
 * A field as people's own text, which is never read as a number. In JSON, an integer stands for its
 * digits. The caller has the library check each text, as rngd_text_fault() does.
 */
#ifndef RNGD_DAEMON_CODEC_IN_FIELD_TEXT_H
#define RNGD_DAEMON_CODEC_IN_FIELD_TEXT_H

#include "base/shape.h"
#include "codec/in/fields.h"

/* One text, exactly as it came. */
bool field_text(const struct fields *fields, const struct field *field, struct span *text);

/* The text lasts only for the call. It refuses before it returns false. */
typedef bool text_reader(void *context, struct span text);

/*
 * A list. JSON's strings are exact. Elsewhere, commas or line ends part the texts, and blanks
 * around them do not count.
 */
bool field_each_text(const struct fields *fields, const struct field *field, text_reader *read,
                     void *context);

/* No fewer than that would give if none is empty, and at least 1. */
size_t field_most_texts(const struct field *field);

#endif
