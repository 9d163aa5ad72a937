/* Chooses the columns to read. What is unclear is named, never guessed. */
#include <stdio.h>

#include "numerals.h"
#include "stages.h"

/* A wider table has no evident column, and the user must choose. */
#define EVIDENT_WIDTH_MAX 4096

#define UNCLEAR "does not make clear which column holds"
#define TOTALS " average gesamt grandtotal mean subtotal sum summe total totals "

struct census {
    uint32_t numbers, absences, others;
};

static bool check_for_total(struct table *table)
{
    const struct table_row *last = &table->rows[table->row_count - 1];
    const char *label = last->cells;

    for (size_t column = 1; column < last->filled && !*label; column++)
        label = next_cell(label);
    if (reads_ids(table) && !is_listed(label, TOTALS))
        label = cell_at(last, table->series->column);
    return table->row_count == 1 || table->is_list || !is_listed(label, TOTALS) ||
           table_refuse(table, last->line,
                        "this row looks like a total of the others; remove or rename \"%.30s\"",
                        label);
}

static bool are_alike(const struct table_row *a, const struct table_row *b)
{
    return a->count == b->count || a->filled == b->filled;
}

/* With no name over every column, only their widths show that rows line up. */
static bool check_widths(struct table *table)
{
    const struct table_row *usual = table->rows, *end = table->rows + table->row_count;
    bool may_be_comma = table->delimiter == ',' && !table->mark;

    /* The first row may itself be the odd one. */
    if (table->row_count > 2 && !are_alike(usual, usual + 1) && are_alike(usual + 1, usual + 2))
        usual++;
    for (const struct table_row *row = table->rows; row < end; row++)
        if (!are_alike(row, usual))
            return table_refuse(table, row->line, "this row has %u cell(s), and line %u has %u%s%s",
                                row->count, usual->line, usual->count,
                                may_be_comma ? "; if a comma is a decimal mark, add " : "",
                                may_be_comma ? ADVICE(table, "decimal", "comma") : "");
    return true;
}

/* The left of two cells that could be one number with a decimal comma, or NULL. */
static const char *find_torn_number(const struct table *table, const struct table_row *row)
{
    const char *cell = row->cells;

    for (size_t column = 0; column + 1 < row->filled; column++, cell = next_cell(cell)) {
        /* A header that is short of a cell may mean that blanks part the columns. */
        const char *blank = table->lacks_corner ? strrchr(cell, ' ') : NULL;
        if ((column > 0 || !row->quoted) &&
            numeral_may_join(blank ? blank + 1 : cell, next_cell(cell)))
            return cell;
    }
    return NULL;
}

static bool check_for_torn_numbers(struct table *table)
{
    const char *cell = find_torn_number(table, table->rows);

    if (!cell || reads_ids(table) || table->delimiter != ',' || table->mark ||
        (!table->lacks_corner && table->width != 2))
        return true;
    for (size_t i = 1; i < table->row_count; i++)
        if (!numeral_is_missing(table->rows[i].cells) && !find_torn_number(table, &table->rows[i]))
            return true;
    return table_refuse(table, table->rows->line,
                        "\"%.30s,%.30s\" may be one number or two; if the comma is a decimal mark, "
                        "add %s, and if it parts columns, %s",
                        cell, next_cell(cell), ADVICE(table, "decimal", "comma"),
                        ADVICE(table, "decimal", "point"));
}

static bool ask_for_column(struct table *table, const char *fault, const char *name)
{
    char names[256] = "";
    const char *cell = table->header ? table->header->cells : NULL;
    size_t length = 0;

    for (size_t column = 0; cell && column < table->header->filled; column++) {
        bool fits = length + strlen(cell) + sizeof ", or one of: , ..." < sizeof names;
        if (*cell)
            length += (size_t)snprintf(names + length, sizeof names - length, "%s%s",
                                       length ? ", " : ", or one of: ", fits ? cell : "...");
        cell = fits || !*cell ? next_cell(cell) : NULL;
    }
    table->fault = TABLE_NO_SUCH_COLUMN;
    table->option = "column";
    return table_refuse(table, 0, "%s \"%.60s\"; %scolumn takes a number from 1 to %zu%s", fault,
                        name, table->request.are_flags ? "--" : "", table->width, names);
}

static size_t named_column(const struct table *table, const char *name)
{
    size_t column = table->header ? header_find_name(table->header, name) : NONE;

    /* Between blanks, a name beyond the data's width is a word of a title. */
    if (column == NONE || (table->delimiter == ' ' && column >= table->width))
        return NONE;
    return column + table->lacks_corner;
}

static bool take_choice(struct table *table, struct table_series *series)
{
    long number = numeral_whole(series->choice);

    series->column = named_column(table, series->choice);
    if (series->column == NONE && number > 0 && (size_t)number <= table->width)
        series->column = (size_t)number - 1;
    return series->column != NONE || ask_for_column(table, "has no column", series->choice);
}

static void take_census(const struct table *table, struct census columns[])
{
    for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++) {
        const char *cell = row->cells;
        for (size_t column = 0; column < row->filled; column++, cell = next_cell(cell))
            if (numeral_is_absence(cell))
                columns[column].absences++;
            else if (*cell)
                ++*(numeral_is_meant(cell) ? &columns[column].numbers : &columns[column].others);
    }
    /* A column of text has its NA too. */
    for (size_t column = 0; column < table->width; column++)
        if (columns[column].numbers > 0 || columns[column].others == 0)
            columns[column].numbers += columns[column].absences;
}

/* pandas and R write their row labels under an empty name, or under none. */
static void rule_out_labels(const struct table *table, struct census columns[])
{
    const char *name = table->header->cells;

    if (table->lacks_corner)
        columns[0].numbers = 0;
    for (size_t i = 0; i < table->header->filled && i + table->lacks_corner < table->width; i++) {
        if (!*name)
            columns[i + table->lacks_corner].numbers = 0;
        name = next_cell(name);
    }
}

static struct table_series *first_unplaced(struct table *table)
{
    for (size_t i = 0; i < table->request.wanted_count; i++)
        if (table->series[i].column == NONE)
            return &table->series[i];
    return NULL;
}

/* Those that the header does not name take the other columns of numbers, if there are no more. */
static bool take_evident_columns(struct table *table)
{
    const char *name = table->request.wanted[first_unplaced(table) - table->series];
    struct census columns[EVIDENT_WIDTH_MAX] = {0};

    if (table->width > EVIDENT_WIDTH_MAX)
        return ask_for_column(table, UNCLEAR, name);
    take_census(table, columns);
    if (table->header)
        rule_out_labels(table, columns);
    for (size_t i = 0; i < table->request.wanted_count; i++)
        if (table->series[i].column < table->width)
            columns[table->series[i].column].numbers = 0;

    for (size_t column = 0; column < table->width; column++) {
        struct table_series *series = first_unplaced(table);
        /* A lone column is the one, so that a fault in it is named by its line. */
        bool is_lone = table->width == 1 && table->request.wanted_count == 1;
        if (!is_lone &&
            (columns[column].numbers == 0 || columns[column].numbers < columns[column].others))
            continue;
        if (!series)
            return ask_for_column(table, UNCLEAR, name);
        series->column = column;
    }
    return !first_unplaced(table) || ask_for_column(table, UNCLEAR, name);
}

/* An empty cell is a missing value, but a row that ends early is more likely a note or a slip. */
static bool check_rows_reach(struct table *table, size_t column)
{
    for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++)
        if (row->count <= column)
            return table_refuse(table, row->line,
                                "this row has %u cell(s), so its value in column %zu is missing; "
                                "write NaN if it has none",
                                row->count, column + 1);
    return true;
}

static bool has_named_columns(const struct table *table)
{
    const char *name = table->header ? table->header->cells : NULL;

    for (size_t i = 0; name && i < table->header->filled; i++, name = next_cell(name))
        if (*name && numeral_whole(name) < 0)
            return true;
    return false;
}

/* A covariance's first column repeats its header, or if it has no labels, its first row. */
static bool is_mirrored(const struct table *table, size_t labels)
{
    const struct table_row *top = labels ? table->header : table->rows;
    const size_t corner = labels && !table->lacks_corner;
    const char *cell = cell_at(top, corner);

    if (table->row_count != table->width - labels || top->filled != table->row_count + corner)
        return false;
    for (size_t i = 0; i < table->row_count; i++, cell = next_cell(cell))
        if (strcmp(cell, cell_at(&table->rows[i], 0)) != 0)
            return false;
    return true;
}

/* As np.savetxt writes one, or pandas with its columns numbered; or a covariance with its names. */
static bool is_matrix(const struct table *table, size_t first)
{
    if (has_named_columns(table) && !is_mirrored(table, first))
        return false;
    for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++) {
        const char *cell = cell_at(row, first);
        for (size_t column = first; column < row->filled; column++, cell = next_cell(cell))
            if (*cell && !numeral_is_meant(cell))
                return false;
    }
    return table->width > first + 1;
}

/* A list on one line becomes a column. */
static bool transpose_list(struct table *table)
{
    struct table_row list = table->rows[0];
    const char *cell = list.cells;

    table->rows = table_allocate(table, list.filled * sizeof *table->rows);
    if (!table->rows)
        return false;
    for (size_t i = 0; i < list.filled; i++, cell = next_cell(cell))
        table->rows[i] = (struct table_row){
            .cells = cell, .line = list.line, .count = 1, .filled = *cell != '\0'};
    table->row_count = list.filled;
    table->width = 1;
    return true;
}

/* Ids are in the column that is chosen, the one with a name for them, or the only one. */
static bool take_ids(struct table *table, struct table_series *series)
{
    size_t count = 0, named = table->header ? ids_find_column(table->header, &count) : NONE;

    if (!series->choice && count != 1 && table->width > 1)
        return ask_for_column(table, UNCLEAR, "ids");
    if (!series->choice)
        series->column = count == 1 ? named : 0;
    return check_for_total(table) && ids_check(table);
}

bool columns_choose(struct table *table)
{
    const struct table_request *request = &table->request;
    bool names_all = table->header && (table->header->filled >= table->width || reads_ids(table));

    if ((!reads_ids(table) && !check_for_total(table)) ||
        (!names_all && (!check_widths(table) || !check_for_torn_numbers(table))))
        return false;
    if (table->is_list && request->wanted_count == 1 && !request->column && !transpose_list(table))
        return false;

    for (size_t i = 0; i < request->wanted_count; i++) {
        struct table_series *series = &table->series[i];
        if (!series->choice)
            series->column = named_column(table, request->wanted[i]);
        else if (!take_choice(table, series))
            return false;
    }

    size_t labels = table->header && (table->lacks_corner || !*table->header->cells);
    table->span = 1;
    if (reads_ids(table))
        return take_ids(table, table->series);
    if (request->purpose == TABLE_LIST && first_unplaced(table) && is_matrix(table, labels)) {
        table->series->column = labels;
        table->span = table->width - labels;
    }
    if (first_unplaced(table) && !take_evident_columns(table))
        return false;
    for (size_t i = 0; i < request->wanted_count; i++)
        if (!check_rows_reach(table, table->series[i].column + table->span - 1) ||
            !header_check(table, &table->series[i]))
            return false;
    return true;
}
