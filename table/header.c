/* Tells which row, if any, names the columns. */
#include <stdio.h>

#include "numerals.h"
#include "stages.h"

/* How far down a row may name the chosen column, and so prove to be the header. */
#define HEADER_ROW_MAX 100

size_t header_find_name(const struct table_row *row, const char *name)
{
    const char *cell = row->cells + (row->kind == LINE_HASHED);

    for (size_t column = 0; column < row->filled; column++, cell = next_cell(cell))
        if (same_name(cell, name))
            return column;
    return NONE;
}

/* pandas numbers unnamed columns from 0. `corner` cells stand above the row labels. */
bool header_numbers_columns(const struct table_row *row, size_t corner)
{
    const char *cell = row->cells;

    for (size_t column = 0; column < row->filled; column++, cell = next_cell(cell))
        if (column < corner ? *cell != '\0' : numeral_whole(cell) != (long)(column - corner))
            return false;
    return row->filled > corner;
}

static void find_chosen_names(struct layout *layout)
{
    for (size_t i = 0; i < TABLE_WANTED_MAX; i++) {
        const char *choice = layout->table->series[i].choice;
        long number = choice ? numeral_whole(choice) : 0;
        layout->chosen[i] = number < 0 || (size_t)number > layout->width ? choice : NULL;
    }
}

/* The first column that the row names as wanted, or NONE. */
static size_t find_wanted(const struct layout *layout, const struct table_row *row)
{
    const struct table_request *request = &layout->table->request;

    for (size_t i = 0; i < request->wanted_count; i++) {
        const char *chosen = layout->chosen[i];
        size_t column = header_find_name(row, chosen ? chosen : request->wanted[i]);
        /* Past the data's width, "Values of x" is a title. */
        if (column != NONE && (chosen || column < layout->width || layout->table->delimiter != ' '))
            return column;
    }
    return NONE;
}

static size_t find_naming_row(const struct layout *layout)
{
    size_t end = layout->chosen[0] ? layout->row_count : layout->first, seen = 0;

    for (size_t i = 0; i < end && i + 1 < layout->row_count && seen < HEADER_ROW_MAX; i++) {
        const struct table_row *row = &layout->rows[i];
        if (row->kind == LINE_PLAIN && find_wanted(layout, row) != NONE)
            return i;
        seen += row->kind == LINE_PLAIN;
    }
    return NONE;
}

/* Its cell over that column. Over a lone column, blanks may have parted "not detected". */
static bool is_placeholder(const struct table_row *row, size_t column, size_t width)
{
    char words[64];

    snprintf(words, sizeof words, "%.30s%.30s", cell_at(row, column),
             width == 1 ? cell_at(row, 1) : "");
    return numeral_is_placeholder(words);
}

/* Straight below a full row of names, a row with text in it is data with a fault. */
static bool is_spoilt_data(const struct layout *layout, const struct table_row *row)
{
    const struct table_row *above = row - 1;

    if (above->kind != LINE_PLAIN || above->line + 1 != row->line || above->filled < layout->width)
        return false;
    if ((layout->table->delimiter != ' ' || row->quoted) && above->filled > 1 &&
        (layout->width > 1 || row->filled > 1))
        return true;
    if (layout->width > 1 || above->filled > 1)
        return false;
    return is_placeholder(row, 0, 1) || /* or such as "about 0.5" */
           (!layout->table->request.header && row->filled == 2 &&
            numeral_is_meant(cell_at(row, 1)) && numeral_mark(cell_at(row, 1)));
}

/* The last row of text above the data, passing over those that may be data with a fault or gap. */
static size_t find_last_heading(const struct layout *layout)
{
    size_t heading = NONE;

    for (size_t i = 0; i < layout->first; i++) {
        const struct table_row *row = &layout->rows[i];
        bool has_gaps = row->filled < layout->width && row->count >= layout->width;

        if (row->kind == LINE_PLAIN && row->filled > 0 && !has_gaps &&
            (heading == NONE || !is_spoilt_data(layout, row)))
            heading = i;
    }
    return heading;
}

static bool holds_only_wanted(const struct table *table, const struct table_row *row)
{
    size_t found = 0;

    for (size_t i = 0; i < table->request.wanted_count; i++)
        found += header_find_name(row, table->request.wanted[i]) != NONE;
    return found == row->filled;
}

/* numpy.savetxt writes its header as a comment. */
static size_t find_naming_comment(const struct layout *layout, size_t from)
{
    for (size_t i = layout->first; i-- > from;) {
        const struct table_row *row = &layout->rows[i];
        if (row->kind == LINE_PLAIN || row->filled != layout->width ||
            (row->is_foreign && !holds_only_wanted(layout->table, row)))
            continue;

        size_t column = find_wanted(layout, row);
        if (column != NONE && !(layout->model_kinds.texts & ~LATER_COLUMNS & column_bit(column)))
            return i;
    }
    return NONE;
}

/* R's write.table puts a label before each row, and nothing above the labels. */
static bool lacks_corner(const struct layout *layout, size_t header)
{
    const struct table_row *names = &layout->rows[header], *row = names + 1;
    size_t rows = layout->row_count - header - 1;

    if (rows == 0 || names->count + 1 != layout->width || row->count < layout->width)
        return false;
    if (names->quoted && row->quoted)
        return true;
    if (find_wanted(layout, names) == NONE)
        return false;
    if (!numeral_is_meant(row->cells))
        return *row->cells;

    /* Bare numbers are labels only if they count the rows, and could not be the 1 of "1 000". */
    long first_label = numeral_whole(row->cells) != 0;
    for (size_t i = 0; i < rows; i++)
        if (numeral_whole(row[i].cells) != first_label + (long)i)
            return false;
    return numeral_is_meant(cell_at(row, names->count)) &&
           (names->count > 1 || strspn(cell_at(row, 1), DIGITS) != 3);
}

/* Text that heads the same column as the ids below it cannot always be told from one of them. */
static bool is_title(const struct table_row *row, const struct table_row *header, bool is_top)
{
    return row->filled < header->filled || row->line + 1 < header->line ||
           (row->filled == 1 && strchr(row->cells, ' ')) ||
           (is_top && !strpbrk(row->cells, DIGITS) && strpbrk(header[1].cells, DIGITS "@"));
}

/* With no name given. Ids that themselves end in "_id" are no header, and nor is one far down. */
static size_t find_row_above_ids(const struct layout *layout)
{
    const char *choice = layout->table->series->choice;

    for (size_t i = 0, count; i < layout->row_count && i < 10; i++) {
        const struct table_row *row = &layout->rows[i];
        const size_t column =
            choice ? (size_t)numeral_whole(choice) - 1 : ids_find_column(row, &count);
        const char *name = cell_at(row, column);
        if (!ids_is_name(name, true))
            continue;
        if (i + 1 == layout->row_count)
            return i == 0 && (choice || count < row->filled || count == 1) ? 0 : NONE;
        if (row->filled < row[1].filled && ids_find_column(row + 1, &count) != NONE)
            continue; /* it is a title */
        return is_listed(name, " id userid ") || !ids_is_name(cell_at(row + 1, column), false)
                   ? i
                   : NONE;
    }
    return NONE;
}

size_t header_find(struct layout *layout, size_t start)
{
    struct table *table = layout->table;
    const struct table_row *rows = layout->rows;

    if (header_is(table, "no"))
        return start;
    find_chosen_names(layout);

    size_t named = find_naming_row(layout);
    if (reads_ids(table) && !layout->chosen[0]) {
        named = find_row_above_ids(layout);
        if (named != NONE && named > 0 && !is_title(&rows[named - 1], &rows[named], named == 1)) {
            table_describe(
                table, rows[named].line,
                "this row may be an id's, or a header; add %s, or name the column with %s",
                ADVICE(table, "header", "no"), ADVICE(table, "column", "NAME"));
            return NONE;
        }
    }
    size_t header = named != NONE ? named : find_last_heading(layout);
    size_t comment = named != NONE ? NONE : find_naming_comment(layout, header + 1);
    if (header != NONE && comment == NONE) {
        table->lacks_corner = !reads_ids(table) && lacks_corner(layout, header);
        if (named != NONE || table->lacks_corner || rows[header].count >= layout->width) {
            table->header = &rows[header];
            return header + 1;
        }
    }

    /* Straight above the data and as wide, though it has no name for some column. */
    const struct table_row *above = start > 0 ? &rows[start - 1] : NULL;
    bool fits = above && start < layout->row_count && above->filled > 0 &&
                (above->kind == LINE_PLAIN
                     ? above->count >= layout->width && above->line + 1 == above[1].line
                     : above->filled == layout->width && header_is(table, "yes"));
    if (comment == NONE && fits && !table->request.header)
        return table_refuse_header(table, above, above->cells), NONE;
    if (comment != NONE || fits) {
        table->header = comment != NONE ? &rows[comment] : above;
        return comment == NONE || start > comment ? start : comment + 1;
    }
    if (!header_is(table, "yes") || start == layout->row_count)
        return start;
    while (start + 1 < layout->row_count && rows[start].filled < rows[start + 1].filled &&
           reads_ids(table) && rows[start].filled < 2) /* a title */
        start++;
    table->header = &rows[start];
    return start + 1;
}

/* pandas writes every float with a point or an exponent, so a bare 0 above them stands out. */
static bool are_floats_below(const struct table *table, size_t column)
{
    bool has_float = false;

    for (size_t i = 1; i < table->row_count; i++) {
        const char *cell = cell_at(&table->rows[i], column);
        if (strpbrk(cell, DIGITS) && !(has_float = strpbrk(cell, ".,eE")))
            return false;
    }
    return has_float;
}

/* Refuses a first row of data that may be a header, and a header that may be data. */
bool header_check(struct table *table, const struct table_series *series)
{
    const struct table_row *header = table->header, *top = table->rows;
    const size_t column = series->column - table->lacks_corner;

    if (table->request.header || table->is_list || column == NONE)
        return true;
    if (!header)
        return table->row_count == 1 || !header_numbers_columns(top, 0) ||
               (table->request.purpose == TABLE_INPUT && !are_floats_below(table, column)) ||
               table_refuse_header(table, top, top->cells);

    const char *name = cell_at(header, column);
    /* pandas' numbered header has no text beside it. A comment may stand above a list. */
    bool is_unclear = header->kind == LINE_PLAIN ? is_placeholder(header, column, table->width) ||
                                                       (numeral_is_meant(name) && *header->cells)
                                                 : table->row_count == 1 && !series->choice &&
                                                       table->width > table->request.wanted_count;
    return !is_unclear || (series->choice && same_name(name, series->choice)) ||
           table_refuse_header(table, header, *name ? name : header->cells);
}
