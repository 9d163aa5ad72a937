/* What the reader's stages share. open.c runs them in the order that they have here. */
#ifndef RNGD_TABLE_STAGES_H
#define RNGD_TABLE_STAGES_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "numerals.h"
#include "same_name.h"
#include "table.h"

#define NONE SIZE_MAX
#define LATER_COLUMNS (UINT64_C(1) << 63) /* in a set of columns, all those past the first 63 */

/* An option and its value, as this table's user would write them. */
#define ADVICE(table, option, value) \
    ((table)->request.are_flags ? "--" option " " value : option "=" value)
#define EITHER_MARK(table) ADVICE(table, "decimal", "comma"), ADVICE(table, "decimal", "point")
#define EITHER_HEADER(table) (table)->header_advice[false], (table)->header_advice[true]

enum line_kind {
    LINE_PLAIN,
    LINE_HASHED,  /* "#2,0.2": data if it fills the table's width, and otherwise a comment */
    LINE_COMMENT, /* "# a note" */
};

struct table_row {
    const char *cells;      /* trimmed and unquoted, each after the terminator of the one before */
    uint32_t line;          /* from 1 */
    uint32_t count, filled; /* the second leaves out any empty cells at the end */
    uint8_t kind;           /* enum line_kind */
    bool is_foreign;        /* a comment that lacks the table's delimiter, and is split at blanks */
    bool quoted;            /* its first cell was */
};

static inline const char *next_cell(const char *cell)
{
    return cell + strlen(cell) + 1;
}

struct table_cell {
    const char *text;
    size_t column;
};

/* Loops over the table's rows, and over a row's cells as far as the last that is filled. */
#define each_row(row, table)                            \
    for (const struct table_row *(row) = (table)->rows; \
         (row) < (table)->rows + (table)->row_count; (row)++)
#define each_cell(cell, row)                                                         \
    for (struct table_cell(cell) = {(row)->cells, 0}; (cell).column < (row)->filled; \
         (cell) = (struct table_cell){next_cell((cell).text), (cell).column + 1})

/* Empty past the row's end. */
static inline const char *cell_at(const struct table_row *row, size_t column)
{
    each_cell (cell, row)
        if (cell.column == column)
            return cell.text;
    return "";
}

/* stages.c. Line 0 stands for the table as a whole. */
#define table_refuse(...) (table_describe(__VA_ARGS__), false)
void table_describe(struct table *table, size_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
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

/* The columns in which a row has each. */
struct kinds {
    uint64_t numbers, texts, absences; /* NA and the like are among the numbers too */
};

/* Places are indices of rows. */
struct layout {
    struct table *table;
    const struct table_row *rows;
    size_t row_count;
    struct table_row model; /* the last row with a number, which shows what data looks like */
    struct kinds model_kinds;
    size_t names_width;  /* of the text above the data, which rows wider than the model may fill */
    size_t width, first; /* the first row that surely is data, or row_count */
};

static inline uint64_t column_bit(size_t column)
{
    return column < 63 ? UINT64_C(1) << column : LATER_COLUMNS;
}

/* header.c: sets any header. Returns where the data starts, or NONE to refuse. */
size_t header_find(struct layout *layout, size_t start);
size_t header_find_name(const struct table_row *row, const char *name);
bool header_numbers_columns(const struct table_row *row);
bool header_check(struct table *table, const struct table_series *series);

/* columns.c: gives each series its column. */
bool columns_choose(struct table *table);

/* ids.c. The names are such as id, user_id and userId, and over a lone column, such as email. */
bool ids_is_name(const char *name, bool is_alone);
size_t ids_find_column(const struct table_row *row, size_t *count); /* of those so named */
bool ids_check(struct table *table);

#endif
