/* Splits text, as people and spreadsheets save it, into rows and cells. */
#ifndef RNGD_CLIENT_TABLE_H
#define RNGD_CLIENT_TABLE_H

#include "support.h"

struct row {
    size_t line;         /* from 1 */
    size_t gap;          /* the line of a row of empty cells just before it, or 0 */
    size_t first, width; /* its cells, less any empty ones at the end */
};

/* Blank rows and # comments are left out. Cells are trimmed and unquoted. */
struct table {
    const char *name;
    char delimiter;      /* a space stands for any run of blanks */
    size_t mixes_commas; /* the first line like "0,5, 0,7" or "0,5 0,7", or 0 */
    struct buffer text;
    char **cells;
    struct row *rows;
    size_t row_count;
};

/* Takes over the text. A comma parts cells only where nothing else does, and if it may. */
struct table table_parse(const char *name, struct buffer text, bool comma_may_delimit);
void table_free(struct table *table);

/* Empty past the row's end. */
const char *table_cell(const struct table *table, size_t row, size_t column);

#endif
