/*
 * Reads columns from a table, as people and programs save one. One value comes out for each data
 * row, or a refusal names the line and the cause. docs/tables.md has the rules.
 */
#ifndef RNGD_TABLE_H
#define RNGD_TABLE_H

#include <stdbool.h>

#include "decode.h"

#define TABLE_WANTED_MAX 8

struct table_request {
    const char *source; /* what messages call the input */
    const char *wanted[TABLE_WANTED_MAX];
    size_t wanted_count;

    const char *column, *decimal, *header; /* as the user gave them, or NULL */
    bool takes_matrix; /* for one wanted name, from columns of numbers with no names, or a
                          covariance */
    bool are_flags;    /* so advise "--header yes", and not "header=yes" */

    /* Gives 24 bytes for each line. While table_open() runs, libcsv also holds the longest cell. */
    struct allocator allocator;
};

enum table_fault {
    TABLE_BAD_CONTENT,
    TABLE_BAD_OPTION,
    TABLE_NO_SUCH_COLUMN,
    TABLE_NO_MEMORY,
};

/* Set the request, and zero the rest. */
struct table {
    struct table_request request;

    size_t row_count;
    size_t span;     /* the columns in a series: 1, unless it is a matrix */
    char doubt[400]; /* a reading that the user may not have meant, or empty */

    /* After a refusal. */
    enum table_fault fault;
    const char *option; /* the one at fault, or NULL */
    char refusal[600];

    /* The reader's own. */
    struct table_row *rows;
    const struct table_row *header;
    size_t width;      /* of the widest row of data */
    bool lacks_corner; /* the header has no cell above the row labels */
    bool is_list;      /* it is one line, with nothing above */
    char delimiter;    /* a space stands for any run of blanks */
    char mark;         /* the decimal mark, if the request gives it */
    struct table_series {
        const char *choice; /* its part of the request's column, or NULL */
        size_t column;
    } series[TABLE_WANTED_MAX];
};

/* Finds the data rows, and a column for each wanted name. It overwrites and borrows the bytes,
 * which a NUL must follow. */
bool table_open(struct table *table, char *bytes, size_t length);

/* Gives row_count values. A missing one is NaN. */
bool table_read(struct table *table, size_t wanted, double values[]);

/* The same for each cell of the first series, as exact text: a plain decimal, NaN or an infinity.
 */
typedef void table_visitor(void *context, const char *numeral);
bool table_visit(struct table *table, table_visitor *visit, void *context);

#endif
