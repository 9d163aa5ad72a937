#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "numerals.h"
#include "stages.h"

/* Longer than any double written out in full. */
#define NUMERAL_MAX 1500

__attribute__((format(printf, 5, 0))) static void compose(char *out, size_t room,
                                                          const char *source, size_t line,
                                                          const char *format, va_list arguments)
{
    int length = line ? snprintf(out, room, "%.160s, line %zu: ", source, line)
                      : snprintf(out, room, "%.160s ", source);

    vsnprintf(out + length, room - (size_t)length, format, arguments);
}

void table_describe(struct table *table, size_t line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    compose(table->refusal, sizeof table->refusal, table->request.source, line, format, arguments);
    va_end(arguments);
}

void table_doubt(struct table *table, size_t line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!table->doubt[0])
        compose(table->doubt, sizeof table->doubt, table->request.source, line, format, arguments);
    va_end(arguments);
}

bool table_refuse_memory(struct table *table)
{
    table->fault = TABLE_NO_MEMORY;
    return table_refuse(table, 0, "does not fit in memory");
}

void *table_allocate(struct table *table, size_t size)
{
    void *memory = table->request.allocator.allocate(table->request.allocator.context, size);

    if (!memory)
        table_refuse_memory(table);
    return memory;
}

static bool refuse_option(struct table *table, const char *option, const char *rule)
{
    table->fault = TABLE_BAD_OPTION;
    table->option = option;
    snprintf(table->refusal, sizeof table->refusal, "%s%s %s", table->request.are_flags ? "--" : "",
             option, rule);
    return false;
}

static bool read_column_option(struct table *table)
{
    const char *column = table->request.column;
    char *choice = table_allocate(table, strlen(column) + 1);

    if (!choice)
        return false;
    table->series[0].choice = memcpy(choice, column, strlen(column) + 1);
    dialect_normalise(choice); /* as the header will be */
    for (size_t i = 1; i < table->request.wanted_count; i++) {
        if (!(choice = strchr(choice, ',')))
            return refuse_option(table, "column",
                                 "must name two columns, as A,B, unless one argument is fixed");
        *choice++ = '\0';
        table->series[i].choice = choice;
    }
    return true;
}

static bool read_options(struct table *table)
{
    const char *decimal = table->request.decimal, *header = table->request.header;

    if (decimal && !same_name(decimal, "point") && !same_name(decimal, "comma"))
        return refuse_option(table, "decimal", "is point or comma");
    if (header && !same_name(header, "yes") && !same_name(header, "no"))
        return refuse_option(table, "header", "is yes or no");
    if (decimal)
        table->mark = same_name(decimal, "comma") ? ',' : '.';
    return !table->request.column || read_column_option(table);
}

bool table_open(struct table *table, char *bytes, size_t length)
{
    if (!read_options(table))
        return false;

    const char *fault = decode_text(&bytes, &length, table->request.allocator);
    if (fault)
        return table_refuse(table, 0, "%s", fault);
    if (strlen(bytes) != length)
        return table_refuse(table, 0, "is not text, CSV or .npy; save a spreadsheet as CSV");
    dialect_normalise(bytes);
    return dialect_find_delimiter(table, bytes) && split_rows(table, bytes) && layout_find(table) &&
           columns_choose(table);
}

/* The first cell that proves a decimal mark settles it for the column. Returns 0 to refuse. */
static char find_mark(struct table *table, size_t column)
{
    const struct table_row *unclear = NULL;

    for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++) {
        const char *cell = cell_at(row, column);
        if (numeral_mark(cell))
            return numeral_mark(cell);
        /* Semicolons go with decimal commas, so there even 1.234 is unclear. */
        if (!unclear && strpbrk(cell, table->delimiter == ';' ? ",." : ","))
            unclear = row;
    }
    if (!unclear)
        return '.';
    table_describe(table, unclear->line,
                   "\"%s\" may have a decimal mark or a thousands separator; add %s or %s",
                   cell_at(unclear, column), ADVICE(table, "decimal", "comma"),
                   ADVICE(table, "decimal", "point"));
    return 0;
}

static bool read_cell(struct table *table, const char *cell, size_t line, char mark, double *value)
{
    char text[NUMERAL_MAX + 1], *end;

    if (strlen(cell) > NUMERAL_MAX)
        return table_refuse(table, line, "\"%.60s...\" is too long for a number", cell);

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
    if (errno == ERANGE && isinf(*value))
        return table_refuse(
            table, line, "\"%.60s\" is too large for a double; write Inf if that is meant", cell);
    return true;
}

bool table_read(struct table *table, size_t wanted, double values[])
{
    size_t column = table->series[wanted].column;
    char mark = table->mark;

    if (!mark && !(mark = find_mark(table, column)))
        return false;
    for (size_t i = 0; i < table->row_count; i++)
        if (!read_cell(table, cell_at(&table->rows[i], column), table->rows[i].line, mark,
                       &values[i]))
            return false;
    return true;
}
