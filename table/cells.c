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
                            !numeral_mark(cell) || numeral_mark(cell) == mark ? ""
                            : mark == ',' ? " with a decimal comma"
                                          : " with a decimal point");
    return errno != ERANGE || !isinf(*value) ||
           table_refuse(table, line, "\"%.60s\" is too large for a double; is Inf meant?", cell);
}

/* Either of `values` and `visit` may be NULL. */
static bool read_series(struct table *table, size_t column, double values[], table_visitor *visit,
                        void *context)
{
    char mark = table->mark, text[NUMERAL_MAX + 3];
    double unkept;

    if (!mark && !table->reads_ids && !(mark = find_mark(table, column)))
        return false;
    each_row (row, table) {
        const char *cell = cell_at(row, column);
        for (size_t next = column + 1; next <= column + table->span; next++) {
            if (!table->reads_ids &&
                !read_cell(table, cell, row->line, mark, text, values ? values++ : &unkept))
                return false;
            const char *fault = visit ? visit(context, table->reads_ids ? cell : text) : NULL;
            if (fault)
                return table_refuse(table, row->line, "\"%.60s\" %s", cell, fault);
            cell = next < row->filled ? next_cell(cell) : "";
        }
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
