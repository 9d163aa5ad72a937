/* A column's cells into numbers or text. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "stages.h"

/* Longer than any double written out in full. */
#define NUMERAL_MAX 1500

/* The first cell that proves a decimal mark settles it for the series. Returns 0 to refuse. */
static char find_mark(struct table *table, size_t column)
{
    const char *unclear = NULL;
    size_t line = 0;

    each_row (row, table)
        each_cell (cell, row) {
            if (cell.column - column >= table->span)
                continue;
            if (numeral_mark(cell.text))
                return numeral_mark(cell.text);
            /* Semicolons go with decimal commas, so there even 1.234 is unclear. */
            if (!unclear && strpbrk(cell.text, table->delimiter == ';' ? ",." : ","))
                unclear = cell.text, line = row->line;
        }
    if (unclear)
        table_describe(table, line,
                       "\"%s\" may have a decimal mark or a thousands separator; add %s or %s",
                       unclear, EITHER_MARK(table));
    return unclear ? 0 : '.';
}

static bool read_cell(struct table *table, const char *cell, size_t line, char mark,
                      char text[NUMERAL_MAX + 3], double *value)
{
    char *end;

    if (strlen(cell) > NUMERAL_MAX)
        return table_refuse(table, line, "\"%.60s...\" is too long for a number", cell);
    if (table->request.purpose == TABLE_LIST && numeral_is_missing(cell))
        return table_refuse(table, line, "a value is missing, and a list needs one in each place");

    /* Between commas, "1 000" may as well be two values that lack their comma. */
    bool is_torn = table->delimiter == ',' && mark == '.' && strchr(cell, ' ');
    bool is_numeral = numeral_clean(text, numeral_is_missing(cell) ? "NaN" : cell, mark);
    errno = 0;
    *value = strtod(text, &end);
    if (is_torn || !is_numeral || *end)
        return table_refuse(table, line, "\"%.60s\" is not a number%s", cell,
                            *cell == '#' && !numeral_is_meant(cell)
                                ? "; if the line is a comment, put a blank after the #"
                            : !numeral_mark(cell) || numeral_mark(cell) == mark ? ""
                            : mark == ',' ? " with a decimal comma"
                                          : " with a decimal point");
    return errno != ERANGE || !isinf(*value) ||
           table_refuse(table, line, "\"%.60s\" is too large for a double; is Inf meant?", cell);
}

/* What the numbers so far show. */
struct history {
    size_t lines[2]; /* of the last plain number, and of the last percentage */
    double sum;
    size_t labelled; /* rows */
};

/* Refuses a number that those above it put in doubt. */
static bool check_value(struct table *table, struct history *history, const struct table_row *row,
                        const char *cell, double value)
{
    const size_t above = (size_t)(row - table->rows);
    const bool is_percentage = strchr(cell, '%');

    if (value == 0 || !isfinite(value))
        return true;
    if (history->lines[!is_percentage])
        return table_refuse(table, row->line,
                            "only one of \"%.60s\" and the number in line %zu is a percentage; "
                            "write all with %%, or none",
                            cell, history->lines[!is_percentage]);
    /* The shown values may have been rounded. */
    if (!*row->cells && above > 1 && history->labelled == above &&
        fabs(history->sum / value - 1) < 0.005)
        return table_refuse(
            table, row->line,
            "this row looks like a total of the others; remove it, or give it a label");
    history->lines[is_percentage] = row->line;
    history->sum += value;
    return true;
}

/* Either of `values` and `visit` may be NULL. */
static bool read_series(struct table *table, size_t column, double values[], table_visitor *visit,
                        void *context)
{
    char mark = table->mark, text[NUMERAL_MAX + 3];
    struct history history = {0};
    double unkept;

    if (!mark && !table->reads_ids && !(mark = find_mark(table, column)))
        return false;
    each_row (row, table) {
        const char *cell = cell_at(row, column);
        for (size_t next = column + 1; next <= column + table->span; next++) {
            double *value = values ? values++ : &unkept;
            if (!table->reads_ids && !(read_cell(table, cell, row->line, mark, text, value) &&
                                       check_value(table, &history, row, cell, *value)))
                return false;
            const char *fault = visit ? visit(context, table->reads_ids ? cell : text) : NULL;
            if (fault)
                return table_refuse(table, row->line, "\"%.60s\" %s", cell, fault);
            cell = next < row->filled ? next_cell(cell) : "";
        }
        history.labelled += *row->cells != '\0';
    }
    return true;
}

bool table_read(struct table *table, size_t wanted, double values[])
{
    return read_series(table, table->series[wanted].column, values, NULL, NULL);
}

bool table_visit(struct table *table, table_visitor *visit, void *context)
{
    return read_series(table, table->series[0].column, NULL, visit, context);
}
