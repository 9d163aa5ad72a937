/* Checks the options, and runs the stages. */
#include <stdio.h>

#include "stages.h"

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
    dialect_normalise(table, choice); /* as the header will be */
    for (size_t i = 1; i < table->request.wanted_count; i++) {
        if (!(choice = strchr(choice, ',')))
            return refuse_option(table, "column",
                                 "must name a column for each argument that is not fixed, as A,B");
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
    if (reads_ids(table)) {
        table->request.wanted[0] = "ids";
        table->request.wanted_count = 1;
    } else if (decimal)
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
        return table_refuse(table, 0,
                            "is not text, CSV or .npy; save a spreadsheet as CSV, in UTF-8");
    dialect_normalise(table, bytes);
    return dialect_find_delimiter(table, bytes) && split_rows(table, bytes) && layout_find(table) &&
           columns_choose(table);
}
