/* Tells a table's title, header and comments from its data. */
#include "numerals.h"
#include "stages.h"

/* How far down a row may name the chosen column, and so prove to be the header. */
#define HEADER_ROW_MAX 100

/* Places are indices of rows. */
struct layout {
    struct table *table;
    const struct table_row *rows;
    size_t row_count;

    struct table_row model; /* the last row with a number, which shows what data looks like */
    size_t first;           /* the first row that surely is data, or row_count */
    size_t width;
};

static bool header_is(const struct table *table, const char *answer)
{
    return table->request.header && same_name(table->request.header, answer);
}

static size_t count_numbers(const struct table_row *row, size_t *others)
{
    const char *cell = row->cells;
    size_t numbers = 0;

    *others = 0;
    for (size_t column = 0; column < row->filled; column++, cell = next_cell(cell))
        if (*cell)
            ++*(numeral_is_meant(cell) ? &numbers : others);
    return numbers;
}

static bool has_number(const struct table_row *row)
{
    size_t others;
    return count_numbers(row, &others) > 0;
}

static size_t widest(const struct table_row *rows, size_t count)
{
    size_t width = 1;

    for (size_t i = 0; i < count; i++)
        if (rows[i].filled > width)
            width = rows[i].filled;
    return width;
}

size_t layout_find_name(const struct table_row *row, const char *name)
{
    const char *cell = row->cells + (row->kind == LINE_HASHED);

    for (size_t column = 0; column < row->filled; column++, cell = next_cell(cell))
        if (same_name(cell, name))
            return column;
    return NONE;
}

/* Which rows are data by their own looks. */

static void find_model(struct layout *layout)
{
    for (size_t i = layout->row_count; i-- > 0;) {
        const struct table_row *row = &layout->rows[i];
        bool is_better =
            row->kind == LINE_PLAIN || (row->kind == LINE_HASHED && !layout->model.cells);

        if (is_better && has_number(row)) {
            layout->model = *row;
            if (row->kind == LINE_PLAIN)
                return;
        }
    }
}

/* Whether it has a number, and no text where the model has one. */
static bool is_like_model(const struct layout *layout, const struct table_row *row)
{
    const char *cell = row->cells + (row->kind == LINE_HASHED), *model = layout->model.cells;

    if (row->filled > layout->model.count || !has_number(row))
        return false;
    for (size_t column = 0; column < row->filled; column++) {
        if (*cell && !numeral_is_meant(cell) && numeral_is_meant(model))
            return false;
        cell = next_cell(cell);
        model = next_cell(model);
    }
    return true;
}

static bool is_data(const struct layout *layout, const struct table_row *row)
{
    const struct table *table = layout->table;
    size_t others;

    if (row->kind != LINE_PLAIN || count_numbers(row, &others) == 0)
        return false;
    /* Between blanks, a title such as "Run 5" looks just like a label and its value. */
    bool may_have_text = table->delimiter != ' ' || row->quoted || table->request.header;
    return others == 0 || (may_have_text && is_like_model(layout, row));
}

/* pandas numbers unnamed columns from 0. `corner` cells stand above the row labels. */
static bool numbers_columns(const struct table_row *row, size_t corner)
{
    const char *cell = row->cells;

    for (size_t column = 0; column < row->filled; column++, cell = next_cell(cell))
        if (column < corner ? *cell != '\0' : numeral_whole(cell) != (long)(column - corner))
            return false;
    return row->filled > corner;
}

static bool is_numbered_header(const struct layout *layout, size_t place)
{
    const struct table_row *row = &layout->rows[place];

    return place + 1 < layout->row_count && !header_is(layout->table, "no") &&
           numbers_columns(row, 1) && *row[1].cells && !numeral_mark(row[1].cells);
}

static void find_first(struct layout *layout)
{
    size_t first = 0;

    while (first < layout->row_count && !is_data(layout, &layout->rows[first]))
        first++;
    layout->first = first + is_numbered_header(layout, first);
    layout->width = layout->model.filled;
    for (size_t i = layout->first; i < layout->row_count; i++)
        if (layout->rows[i].kind == LINE_PLAIN && layout->rows[i].filled > layout->width)
            layout->width = layout->rows[i].filled;
}

/* Which row is the header. */

/* A name that the user chose, unless it is a column's number. */
static const char *chosen_name(const struct layout *layout, size_t wanted)
{
    const char *choice = layout->table->series[wanted].choice;
    long number = choice ? numeral_whole(choice) : 0;

    return number < 0 || (size_t)number > layout->width ? choice : NULL;
}

/* The first column that the row names as wanted, or NONE. */
static size_t find_wanted(const struct layout *layout, const struct table_row *row)
{
    const struct table_request *request = &layout->table->request;

    for (size_t i = 0; i < request->wanted_count; i++) {
        const char *chosen = chosen_name(layout, i);
        size_t column = layout_find_name(row, chosen ? chosen : request->wanted[i]);
        /* Past the data's width, "Values of x" is a title. */
        if (column != NONE && (chosen || column < layout->width || layout->table->delimiter != ' '))
            return column;
    }
    return NONE;
}

static size_t find_naming_row(const struct layout *layout)
{
    size_t end = chosen_name(layout, 0) ? layout->row_count : layout->first, seen = 0;

    for (size_t i = 0; i < end && i + 1 < layout->row_count && seen < HEADER_ROW_MAX; i++) {
        const struct table_row *row = &layout->rows[i];
        if (row->kind == LINE_PLAIN && find_wanted(layout, row) != NONE)
            return i;
        seen += row->kind == LINE_PLAIN;
    }
    return NONE;
}

/* The last row of text above the data, passing over those that may be data with a fault or gap. */
static size_t find_last_heading(const struct layout *layout)
{
    bool has_delimiters = layout->table->delimiter != ' ' && layout->width > 1;
    size_t heading = NONE;

    for (size_t i = 0; i < layout->first; i++) {
        const struct table_row *row = &layout->rows[i];
        bool has_gaps = row->filled < layout->width && row->count >= layout->width;
        bool follows_header = heading != NONE && has_delimiters && row[-1].kind == LINE_PLAIN &&
                              row[-1].line + 1 == row->line && row[-1].filled >= layout->width;

        if (row->kind == LINE_PLAIN && row->filled > 0 && !has_gaps && !follows_header)
            heading = i;
    }
    return heading;
}

static bool holds_only_wanted(const struct table *table, const struct table_row *row)
{
    size_t found = 0;

    for (size_t i = 0; i < table->request.wanted_count; i++)
        found += layout_find_name(row, table->request.wanted[i]) != NONE;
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
        const char *below = cell_at(&layout->model, column);
        if (column != NONE && (!*below || numeral_is_meant(below)))
            return i;
    }
    return NONE;
}

/* For a user who says that there is a header, though none names what is wanted. */
static size_t find_fitting_comment(const struct layout *layout)
{
    size_t place = layout->first - 1;

    if (layout->first == 0 || layout->rows[place].kind == LINE_PLAIN)
        return NONE;
    return layout->rows[place].filled == layout->width && !has_number(&layout->rows[place]) ? place
                                                                                            : NONE;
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
    for (size_t i = 0; i < rows; i++)
        if (numeral_whole(row[i].cells) != (long)i + 1)
            return false;
    return numeral_is_meant(cell_at(row, names->count)) &&
           (names->count > 1 || strspn(cell_at(row, 1), DIGITS) != 3);
}

/* Where the data starts if no row of names stands above it. */
static size_t find_bare_start(const struct layout *layout)
{
    bool has_no_header = header_is(layout->table, "no");
    size_t start = layout->first;

    for (size_t i = layout->first; i-- > 0;) {
        const struct table_row *row = &layout->rows[i];
        bool is_full = row->count >= layout->width;

        if (row->kind == LINE_HASHED && is_full && is_like_model(layout, row))
            start = i;
        if (row->kind != LINE_PLAIN)
            continue;
        if (is_full && (has_no_header || (row->filled == 0 && row->count == 1)))
            start = i;
        else if (row->filled > 0)
            break;
    }
    return start;
}

/* Sets the table's header, if it has one, and returns the place where its data starts. */
static size_t find_header(const struct layout *layout)
{
    struct table *table = layout->table;
    size_t start = find_bare_start(layout);

    if (header_is(table, "no"))
        return start;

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
        comment = find_fitting_comment(layout);
    if (comment != NONE) {
        table->header = &layout->rows[comment];
        return start > comment ? start : comment + 1;
    }
    if (header_is(table, "yes") && start < layout->row_count)
        table->header = &layout->rows[start++];
    return start;
}

/* Which rows below the header count. */

static bool is_kept(const struct layout *layout, const struct table_row *row)
{
    const struct table *table = layout->table;
    size_t width = layout->width;

    if (table->header && table->delimiter != ' ' && table->header->filled > width)
        width = table->header->filled;
    if (row->kind == LINE_PLAIN)
        return row->filled > 0 || row->count >= width;
    return row->kind == LINE_HASHED && width > 1 && row->count >= width && row->filled <= width;
}

static void keep_data(const struct layout *layout, size_t start)
{
    struct table *table = layout->table;
    struct table_row *data = table->rows + start;
    size_t count = 0, kept;

    for (size_t i = start; i < layout->row_count; i++)
        if (is_kept(layout, &layout->rows[i]))
            data[count++] = layout->rows[i];

    /* Spreadsheets pad a table's end with empty rows. A lone "" is pandas' missing value. */
    for (kept = count; kept > 0 && data[kept - 1].filled == 0 && data[kept - 1].count > 1;)
        kept--;
    if (kept < count)
        table_doubt(table, data[kept].line, "the rows from here on are empty, and give no values");
    for (size_t i = 0; i < kept && !table->doubt[0]; i++)
        if (data[i].filled == 0 && data[i].count > 1)
            table_doubt(table, data[i].line, "this row is empty, and gives NaN");

    table->rows = data;
    table->row_count = kept;
    table->width = widest(data, kept);
}

/* Says so where the first row, or the one above it, could be read the other way. */
static void doubt_start(const struct layout *layout, size_t start)
{
    struct table *table = layout->table;
    const struct table_row *row = table->rows, *above = start > 0 ? row - 1 : NULL;

    if (table->request.header)
        return;
    if (!table->header && table->row_count > 1 && numbers_columns(row, 0) &&
        strchr(row[1].cells, '.'))
        table_doubt(table, row->line, "this row is read as data; if it is pandas' header, add %s",
                    ADVICE(table, "header", "yes"));
    if (!table->header && above && above->kind == LINE_PLAIN && above->count >= table->width &&
        above->line + 1 == row->line)
        table_doubt(table, above->line, "this row is passed over; if it is data, add %s",
                    ADVICE(table, "header", "no"));
    if (table->header && table->header->kind != LINE_PLAIN && table->row_count == 1 &&
        table->width > table->request.wanted_count && !table->request.column)
        table_doubt(table, table->header->line, "this comment is read as a header; if not, add %s",
                    ADVICE(table, "header", "no"));
}

static bool has_title(const struct layout *layout, size_t start)
{
    for (size_t i = 0; i < start; i++)
        if (layout->rows[i].kind == LINE_PLAIN && layout->rows[i].filled > 0)
            return true;
    return false;
}

bool layout_find(struct table *table)
{
    struct layout layout = {.table = table, .rows = table->rows, .row_count = table->row_count};

    find_model(&layout);
    find_first(&layout);
    size_t start = find_header(&layout);
    keep_data(&layout, start);
    if (table->row_count == 0 && layout.model.cells && !table->request.header &&
        !table->request.column)
        return table_refuse(table, 0, "holds no numbers that can be told from text; add %s or %s",
                            ADVICE(table, "header", "yes"), ADVICE(table, "header", "no"));
    if (table->row_count == 0)
        return table_refuse(table, 0, "holds no numbers%s",
                            table->header && layout.model.cells ? " below its header" : "");

    /* A row of names that is narrower than the data cannot say which column is which. */
    if (table->header && table->header->count + table->lacks_corner < table->width)
        table->header = NULL;
    table->lacks_corner &= table->header != NULL;
    table->is_list =
        table->row_count == 1 && table->width > 1 && !table->header && !has_title(&layout, start);
    doubt_start(&layout, start);
    return true;
}
