/* What the reader's stages share. open.c runs them in the order that they have here. */
#ifndef RNGD_TABLE_STAGES_H
#define RNGD_TABLE_STAGES_H

#include <stdint.h>
#include <string.h>

#include "same_name.h"
#include "table.h"

#define NONE SIZE_MAX

/* An option and its value, as this table's user would write them. */
#define ADVICE(table, option, value) \
    ((table)->request.are_flags ? "--" option " " value : option "=" value)

enum line_kind {
    LINE_PLAIN,
    LINE_HASHED,  /* "#2,0.2": data if it fills the table's width, and otherwise a comment */
    LINE_COMMENT, /* "# a note" */
};

struct table_row {
    const char *cells; /* trimmed and unquoted, each after the terminator of the one before */
    uint32_t line;     /* from 1 */
    uint32_t count;
    uint32_t filled; /* the count, less any empty cells at the end */
    uint8_t kind;    /* enum line_kind */
    bool is_foreign; /* a comment that lacks the table's delimiter, and is split at blanks */
    bool quoted;     /* its first cell was */
};

static inline const char *next_cell(const char *cell)
{
    return cell + strlen(cell) + 1;
}

/* Empty past the row's end. */
static inline const char *cell_at(const struct table_row *row, size_t column)
{
    const char *cell = row->cells;

    if (column >= row->filled)
        return "";
    while (column-- > 0)
        cell = next_cell(cell);
    return cell;
}

static inline bool reads_ids(const struct table *table)
{
    return table->request.purpose == TABLE_IDS;
}

/* Line 0 stands for the table as a whole. */
void table_describe(struct table *table, size_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define table_refuse(...) (table_describe(__VA_ARGS__), false)

void *table_allocate(struct table *table, size_t size); /* it refuses when it fails */
bool table_refuse_header(struct table *table, const struct table_row *row, const char *cell);
bool table_refuse_memory(struct table *table);

/* dialect.c: what can be told from the lines, before they are cells. */
void dialect_normalise(const struct table *table, char *text);
enum line_kind dialect_line_kind(const char *line);
bool dialect_find_delimiter(struct table *table, char *text);

/* split.c: makes a row of each record that is not blank, over the text. */
bool split_rows(struct table *table, char *text);

/* layout.c: leaves only the rows of data, and asks header.c for the header. */
bool layout_find(struct table *table);

/* The columns in which a row has each. One bit stands for all those past the first 63. */
struct kinds {
    uint64_t numbers, texts, absences; /* NA and the like are among the numbers too */
};

#define LATER_COLUMNS (UINT64_C(1) << 63)

/* Places are indices of rows. */
struct layout {
    struct table *table;
    const struct table_row *rows;
    size_t row_count;

    /* The last row with a number shows what data looks like. */
    struct table_row model;
    struct kinds model_kinds;

    size_t names_width; /* of the text above the data, which rows wider than the model may fill */
    size_t first;       /* the first row that surely is data, or row_count */
    size_t width;
    const char *chosen[TABLE_WANTED_MAX]; /* names that the user gave, and not column numbers */
};

static inline bool header_is(const struct table *table, const char *answer)
{
    return table->request.header && same_name(table->request.header, answer);
}

static inline uint64_t column_bit(size_t column)
{
    return column < 63 ? UINT64_C(1) << column : LATER_COLUMNS;
}

/* header.c: sets any header, and returns where the data starts. With none, that is at `start`.
 * NONE is a refusal. */
size_t header_find(struct layout *layout, size_t start);
size_t header_find_name(const struct table_row *row, const char *name);
bool header_numbers_columns(const struct table_row *row, size_t corner);
bool header_check(struct table *table, const struct table_series *series);

/* columns.c: gives each series its column. */
bool columns_choose(struct table *table);

/* ids.c. The names are such as id, user_id and userId, and over a lone column, such as email. */
bool ids_is_name(const char *name, bool is_alone);
size_t ids_find_column(const struct table_row *row, size_t *count); /* of those so named */
bool ids_check(struct table *table);

#endif
