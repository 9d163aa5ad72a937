/* The five formats of a reply, and how a request chooses one. */
#ifndef RNGD_FORMAT_H
#define RNGD_FORMAT_H

#include "codec/in/fields.h"

enum format {
    FORMAT_JSON,
    FORMAT_TEXT,
    FORMAT_CSV,
    FORMAT_NPY,
    FORMAT_RAW,
    FORMATS
};

struct format_kind {
    const char *name, *media_type;
};

extern const struct format_kind format_kinds[FORMATS];

/* The `format` field, else a type that Accept prefers to JSON, else JSON. accept may be NULL. */
bool format_choose(const struct fields *fields, const char *accept, enum format *format);

#endif
