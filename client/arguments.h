/* The command line. An option that the client does not know is a field for the daemon. */
#ifndef RNGD_CLIENT_ARGUMENTS_H
#define RNGD_CLIENT_ARGUMENTS_H

#include "support.h"

struct arguments {
    /* Each is NULL if not given. */
    const char *url, *key_file, *cacert, *stream, *retry_key, *output, *format;
    const char *input, *column, *decimal;
    const char *plot, *help, *version;

    const char **words;
    size_t word_count;
    struct field {
        const char *name, *value;
    } * fields;
    size_t field_count;
};

/* It overwrites argv. */
void arguments_parse(struct arguments *arguments, int argc, char **argv);
void arguments_free(struct arguments *arguments);

/* A field's value, or NULL. */
const char *arguments_field(const struct arguments *arguments, const char *name);

void arguments_print_options(void);

#endif
