#include "columns.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "numerals.h"
#include "table.h"

#define NONE SIZE_MAX
#define HEADER_ROW_MAX 100
#define COMMA_ADVICE "if the comma is a decimal mark, add --decimal comma"

struct sheet {
    struct table table;
    size_t header, first; /* rows: the header or NONE, and the first of data */
    size_t width;
    char mark; /* as --decimal gave it, or 0 */
};

/* The cells of one column, or of the only row. */
struct series {
    size_t column; /* NONE for the row */
    size_t length;
};

static size_t find_in_row(const struct table *table, size_t row, const char *name)
{
    for (size_t column = 0; row != NONE && column < table->rows[row].width; column++)
        if (same_name(table_cell(table, row, column), name))
            return column;
    return NONE;
}

/* Data is all numbers, or has them wherever the last row does. Anything else is title or header. */
static bool is_data(const struct table *table, size_t row)
{
    size_t last = table->row_count - 1;
    bool all = true, like_last = true, any = false;

    for (size_t column = 0; column < table->rows[row].width; column++) {
        const char *cell = table_cell(table, row, column);
        any |= numeral_is_meant(cell);
        all &= !*cell || numeral_is_meant(cell);
    }
    for (size_t column = 0; column < table->rows[last].width; column++) {
        const char *cell = table_cell(table, row, column);
        like_last &=
            !numeral_is_meant(table_cell(table, last, column)) || !*cell || numeral_is_meant(cell);
    }
    return any && (all || (like_last && table->rows[row].width <= table->rows[last].width &&
                           table->delimiter != ' '));
}

static bool is_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* pandas numbers unnamed columns from 0, and leaves the cell above its row labels empty. */
static bool is_numbered_header(const struct table *table)
{
    if (table->row_count < 2 || table->rows[0].width < 2 || *table_cell(table, 0, 0))
        return false;
    for (size_t column = 1; column < table->rows[0].width; column++) {
        const char *cell = table_cell(table, 0, column);
        if (!is_digits(cell) || strtoul(cell, NULL, 10) != column - 1)
            return false;
    }

    const char *label = table_cell(table, 1, 0);
    return *label && !numeral_mark(label);
}

static void find_data(struct sheet *sheet, const char *column_name, bool by_argument)
{
    const struct table *table = &sheet->table;

    sheet->first = is_numbered_header(table);
    while (sheet->first < table->row_count && !is_data(table, sheet->first))
        sheet->first++;
    /* Of two full rows in a row, the second is spoilt data, and must not pass for the header. */
    while (sheet->first >= 2 && table->delimiter != ' ' &&
           table->rows[sheet->first - 2].line + 1 == table->rows[sheet->first - 1].line &&
           table->rows[sheet->first - 2].width >= table->rows[table->row_count - 1].width &&
           table->rows[sheet->first - 2].width > 1)
        sheet->first--;
    /* A row that names the column is surely the header. */
    for (size_t row = 0; row + 1 < table->row_count && row < HEADER_ROW_MAX; row++) {
        if (by_argument && row >= sheet->first)
            break;
        if (find_in_row(table, row, column_name) != NONE) {
            sheet->first = row + 1;
            break;
        }
    }
    if (sheet->first == table->row_count)
        die(EXIT_FAILURE, "%s holds no numbers that can be told from text; name a --column",
            table->name);

    for (size_t row = sheet->first; row < table->row_count; row++)
        sheet->width =
            table->rows[row].width > sheet->width ? table->rows[row].width : sheet->width;
    sheet->header = sheet->first > 0 && table->rows[sheet->first - 1].width >= sheet->width
                        ? sheet->first - 1
                        : NONE;
}

static void check_for_total(const struct sheet *sheet)
{
    static const char *const labels[] = {"total", "totals", "grand total",
                                         "sum",   "mean",   "average"};
    const struct table *table = &sheet->table;
    size_t last = table->row_count - 1;

    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (last > sheet->first && same_name(table_cell(table, last, 0), labels[i]))
            die(EXIT_FAILURE,
                "%s, line %zu: this row looks like a %s of the others; remove or rename it",
                table->name, table->rows[last].line, labels[i]);
}

/* Without a header, "0,5" may be one number or two, and rows must be alike. */
static void check_rows(const struct sheet *sheet)
{
    const struct table *table = &sheet->table;
    bool splits = table->delimiter == ',' && sheet->width == 2 && !sheet->mark;

    for (size_t row = sheet->first; sheet->header == NONE && row < table->row_count; row++) {
        const char *left = table_cell(table, row, 0), *right = table_cell(table, row, 1);
        if (table->rows[row].width != sheet->width)
            die(EXIT_FAILURE, "%s, line %zu: this row has %zu cell(s), and others have %zu%s",
                table->name, table->rows[row].line, table->rows[row].width, sheet->width,
                table->delimiter == ',' ? "; " COMMA_ADVICE : "");
        splits &= numeral_may_precede_comma(left) && !strchr(right, '.') && *right >= '0' &&
                  *right <= '9';
    }
    if (table->delimiter == ',' && table->mixes_commas && !sheet->mark)
        die(EXIT_FAILURE,
            "%s, line %zu: some commas stand between digits and some do not; " COMMA_ADVICE
            ", and if all part values, --decimal point",
            table->name, table->mixes_commas);
    if (splits && sheet->header == NONE)
        die(EXIT_FAILURE,
            "%s, line %zu: \"%s,%s\" may be one number or two; " COMMA_ADVICE ", and if it parts "
            "columns, --decimal point",
            table->name, table->rows[sheet->first].line, table_cell(table, sheet->first, 0),
            table_cell(table, sheet->first, 1));
}

static noreturn void ask_for_column(const struct sheet *sheet, const char *fault, const char *name)
{
    struct buffer list = {0};

    buffer_add(&list, "");
    for (size_t column = 0; sheet->header != NONE && column < sheet->width; column++) {
        buffer_add(&list, column ? ", " : ", or one of: ");
        buffer_add(&list, table_cell(&sheet->table, sheet->header, column));
    }
    die(EXIT_FAILURE, "%s %s \"%s\"; --column takes a number from 1 to %zu%s", sheet->table.name,
        fault, name, sheet->width, list.at);
}

static size_t named_column(const struct sheet *sheet, const char *name)
{
    size_t column = find_in_row(&sheet->table, sheet->header, name);

    if (column != NONE)
        return column;
    column = is_digits(name) ? strtoul(name, NULL, 10) - 1 : NONE;
    if (column >= sheet->width)
        ask_for_column(sheet, "has no column", name);
    return column;
}

/* By its first cell that is not empty. */
static bool is_numeric(const struct sheet *sheet, size_t column)
{
    size_t row = sheet->first;

    while (row + 1 < sheet->table.row_count && !*table_cell(&sheet->table, row, column))
        row++;
    return numeral_is_meant(table_cell(&sheet->table, row, column));
}

/* The column with the argument's name, or else the index-th of exactly `count` numeric ones. */
static size_t evident_column(const struct sheet *sheet, const char *name, size_t index,
                             size_t count)
{
    const struct table *table = &sheet->table;
    size_t chosen = find_in_row(table, sheet->header, name), numeric = 0;

    if (chosen != NONE)
        return chosen;
    for (size_t column = 0; column < sheet->width; column++) {
        /* pandas and R write the row numbers under an empty name. */
        bool is_index = sheet->header != NONE && !*table_cell(table, sheet->header, column);
        if (!is_index && is_numeric(sheet, column) && numeric++ == index)
            chosen = column;
    }
    if (numeric != count)
        ask_for_column(sheet, "does not make clear which column holds", name);
    return chosen;
}

static const char *cell_of(const struct sheet *sheet, struct series series, size_t index,
                           size_t *line)
{
    size_t row = sheet->first + (series.column == NONE ? 0 : index);

    *line = sheet->table.rows[row].line;
    return table_cell(&sheet->table, row, series.column == NONE ? index : series.column);
}

static char find_mark(const struct sheet *sheet, struct series series)
{
    size_t line;

    for (size_t i = 0; i < series.length; i++)
        if (numeral_mark(cell_of(sheet, series, i, &line)))
            return numeral_mark(cell_of(sheet, series, i, &line));
    /* Semicolons go with decimal commas, so there even 1.234 is unclear. */
    for (size_t i = 0; i < series.length; i++) {
        const char *cell = cell_of(sheet, series, i, &line);
        if (strpbrk(cell, sheet->table.delimiter == ';' ? ",." : ","))
            die(EXIT_FAILURE,
                "%s, line %zu: \"%s\" may have a decimal mark or a thousands separator; add "
                "--decimal comma or --decimal point",
                sheet->table.name, line, cell);
    }
    return '.';
}

static void add_series(struct buffer *out, const struct sheet *sheet, struct series series)
{
    char mark = sheet->mark;
    size_t line;

    if (!mark)
        mark = find_mark(sheet, series);
    for (size_t i = 0; i < series.length; i++) {
        const char *cell = cell_of(sheet, series, i, &line);
        buffer_add(out, i ? "," : "");
        size_t gap = i > 0 && series.column != NONE ? sheet->table.rows[sheet->first + i].gap : 0;
        if (!*cell || gap)
            die(EXIT_FAILURE, "%s, line %zu: a value is missing; write NaN if it has none",
                sheet->table.name, gap ? gap : line);
        if (!numeral_add(out, cell, mark) ||
            (sheet->table.delimiter == ',' && mark == '.' && strchr(cell, ' ')))
            die(EXIT_FAILURE, "%s, line %zu: \"%.60s\" is not a number%s", sheet->table.name, line,
                cell,
                !strpbrk(cell, ".,") ? ""
                : mark == ','        ? " with a decimal comma"
                                     : " with a decimal point");
    }
}

static char read_mark(const char *decimal)
{
    if (!decimal)
        return 0;
    if (!same_name(decimal, "comma") && !same_name(decimal, "point"))
        die(EXIT_USAGE, "--decimal is point or comma");
    return same_name(decimal, "comma") ? ',' : '.';
}

void columns_add_json(struct buffer *out, const char *file_name, struct buffer text,
                      const struct arguments *arguments, const char *const names[], size_t count)
{
    struct sheet sheet = {.mark = read_mark(arguments->decimal)};
    char *chosen[COLUMNS_MAX] = {arguments->column ? must(strdup(arguments->column)) : NULL};

    if (chosen[0] && count > 1) {
        chosen[1] = strchr(chosen[0], ',');
        if (!chosen[1])
            die(EXIT_USAGE, "give two columns as --column A,B, or fix one argument, as in --%s 2",
                names[0]);
        *chosen[1]++ = '\0';
    }
    sheet.table = table_parse(file_name, text, sheet.mark != ',');
    if (sheet.table.row_count == 0)
        die(EXIT_FAILURE, "%s holds no numbers", file_name);
    bool by_argument = !chosen[0] || is_digits(chosen[0]);
    find_data(&sheet, by_argument ? names[0] : chosen[0], by_argument);
    check_for_total(&sheet);
    check_rows(&sheet);

    size_t rows = sheet.table.row_count - sheet.first;
    for (size_t i = 0; i < count && i < COLUMNS_MAX; i++) {
        struct series series = {.length = rows};
        if (chosen[i])
            series.column = named_column(&sheet, chosen[i]);
        else if (sheet.table.row_count == 1 && count == 1)
            series = (struct series){NONE, sheet.width};
        else
            series.column = evident_column(&sheet, names[i], i, count);
        buffer_add(out, i ? ",\"" : "\"");
        buffer_add(out, names[i]);
        buffer_add(out, "\":[");
        add_series(out, &sheet, series);
        buffer_add(out, "]");
    }
    free(chosen[0]);
    table_free(&sheet.table);
}
