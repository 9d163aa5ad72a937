/* Tells which row, if any, names the columns. */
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

/* Such as "about 0.5", or a lone - or ? for a value that is unknown. */
static bool looks_like_value(const struct table_row *row)
{
    const char *last = cell_at(row, row->filled - 1);

    if (row->filled == 1)
        return ispunct((unsigned char)last[0]) && !last[1];
    return row->filled == 2 && numeral_is_meant(last) && numeral_mark(last);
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
    return layout->width == 1 && above->filled == 1 && !layout->table->request.header &&
           looks_like_value(row);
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

/* For a user who says that there is a header, though none names what is wanted. */
static size_t find_fitting_comment(const struct layout *layout, size_t start)
{
    const struct table_row *row = start > 0 ? &layout->rows[start - 1] : NULL;

    return row && row->kind != LINE_PLAIN && row->filled == layout->width ? start - 1 : NONE;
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

size_t header_find(struct layout *layout, size_t start)
{
    struct table *table = layout->table;

    if (header_is(table, "no"))
        return start;
    find_chosen_names(layout);

    size_t named = find_naming_row(layout);
    size_t header = named != NONE ? named : find_last_heading(layout);
    size_t comment = named != NONE ? NONE : find_naming_comment(layout, header + 1);
    if (header != NONE && comment == NONE) {
        table->lacks_corner = lacks_corner(layout, header);
        if (named != NONE || table->lacks_corner || layout->rows[header].count >= layout->width) {
            table->header = &layout->rows[header];
            return header + 1;
        }
    }

    if (comment == NONE && header_is(table, "yes"))
        comment = find_fitting_comment(layout, start);
    if (comment != NONE) {
        table->header = &layout->rows[comment];
        return start > comment ? start : comment + 1;
    }
    if (header_is(table, "yes") && start < layout->row_count)
        table->header = &layout->rows[start++];
    return start;
}
