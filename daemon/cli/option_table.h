/* One row for each option. The command line, the config file and --help all read it. */
#ifndef RNGD_OPTION_TABLE_H
#define RNGD_OPTION_TABLE_H

#include "base/options.h"
#include "base/text.h"

enum option_kind {
    OPTION_SWITCH,
    OPTION_TEXT,
    OPTION_LIST,
    OPTION_AUTH,
    OPTION_COUNT,
    OPTION_BYTES,
    OPTION_RATE,
};

struct option_row {
    const char *name, *placeholder;
    enum option_kind kind;
    size_t offset; /* in struct options */
    const char *help;
    const char *fallback;
    uint64_t least, most;
    bool command_line_only;
};

/* Ends with a row that has no name. */
extern const struct option_row option_rows[];

/* Returns NULL, or the reason for refusing, in words that follow the quoted value. */
const char *option_set(struct options *options, const struct option_row *row, const char *value);

/* For what a person typed. Each logs its refusal, after the words in `where`. */
const struct option_row *option_find(struct span name, const char *where);
bool option_give(struct options *options, const struct option_row *row, const char *value,
                 const char *where);

/* The row's bit in options->given. */
static inline uint32_t option_bit(const struct option_row *row)
{
    return UINT32_C(1) << (row - option_rows);
}

void options_print_help(FILE *out);

#endif
