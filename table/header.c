/* Tells which row, if any, names the columns. */
#include "stages.h"

/* How far down a row may name the chosen column, and so prove to be the header. */
#define HEADER_ROW_MAX 100

size_t header_find_name(const struct table_row *row, const char *name)
{
    each_cell (cell, row)
        if (same_name(cell.text + (cell.column == 0 && row->kind == LINE_HASHED), name))
            return cell.column;
    return NONE;
}

/* pandas numbers unnamed columns from 0, beside any that have names. */
bool header_numbers_columns(const struct table_row *row)
{
    long count = 0;

    each_cell (cell, row)
        if (numeral_is_meant(cell.text) && numeral_whole(cell.text) != count++)
            return false;
    return count > 0;
}

/* The name that the user gave for a series, or NULL. A small number is a column's place. */
static const char *chosen_name(const struct layout *layout, size_t series)
{
    const char *choice = layout->table->series[series].choice;

    return choice && (size_t)numeral_whole(choice) > layout->width ? choice : NULL;
}

/* The first column that the row names as wanted, or NONE. */
static size_t find_wanted(const struct layout *layout, const struct table_row *row)
{
    const struct table_request *request = &layout->table->request;

    for (size_t i = 0; i < request->wanted_count; i++) {
        const char *chosen = chosen_name(layout, i);
        size_t column = header_find_name(row, chosen ? chosen : request->wanted[i]);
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

/* Straight below a full row of names, a row with text in it is data with a fault. */
static bool is_spoilt_data(const struct layout *layout, const struct table_row *row)
{
    const struct table_row *above = row - 1;

    if (above->kind != LINE_PLAIN || above->line + 1 != row->line || above->filled < layout->width)
        return false;
    return (layout->table->delimiter != ' ' || row->quoted) && above->filled > 1 &&
           (layout->width > 1 || row->filled > 1);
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

/* numpy.savetxt writes its header as a comment. */
static size_t find_naming_comment(const struct layout *layout, size_t from)
{
    const struct table_request *request = &layout->table->request;

    for (size_t i = layout->first; i-- > from;) {
        const struct table_row *row = &layout->rows[i];
        size_t wanted = 0, column = find_wanted(layout, row);
        for (size_t j = 0; j < request->wanted_count; j++)
            wanted += header_find_name(row, request->wanted[j]) != NONE;
        if (row->kind != LINE_PLAIN && row->filled == layout->width && column != NONE &&
            (!row->is_foreign || wanted == row->filled) &&
            !(layout->model_kinds.texts & ~LATER_COLUMNS & column_bit(column)))
            return i;
    }
    return NONE;
}

/* R's write.table puts a label before each row, and nothing above the labels. */
static bool lacks_corner(const struct layout *layout, size_t header)
{
    const struct table *table = layout->table;
    const struct table_row *names = &layout->rows[header], *row = names + 1;
    size_t rows = layout->row_count - header - 1;

    if (rows == 0 || names->count + 1 != layout->width || row->count < layout->width)
        return false;
    if (names->quoted && row->quoted)
        return true;
    /* Among ids, a cell too many is more often a name that holds the delimiter. */
    if (table->reads_ids ? !isblank(table->delimiter) : find_wanted(layout, names) == NONE)
        return false;
    if (!numeral_is_meant(row->cells))
        return *row->cells && !table->reads_ids;

    /* Bare numbers are labels only if they count the rows, and could not be the 1 of "1 000". */
    long first_label = numeral_whole(row->cells) != 0;
    for (size_t i = 0; i < rows; i++)
        if (numeral_whole(row[i].cells) != first_label + (long)i)
            return false;
    if (table->reads_ids) /* "1 Ann Lee" is an id and a name */
        return names->count == 1 || table->delimiter == '\t' || strpbrk(cell_at(row, 1), DIGITS) ||
               strpbrk(cell_at(row, names->count), DIGITS);
    return numeral_is_meant(cell_at(row, names->count)) &&
           (names->count > 1 || strspn(cell_at(row, 1), DIGITS) != 3);
}

/* With no name given. Ids that themselves end in "_id" are no header, and nor is one far down. */
static size_t find_row_above_ids(const struct layout *layout)
{
    const char *choice = layout->table->series->choice;

    for (size_t i = 0, count = 1; i < layout->row_count && i < 10; i++) {
        const struct table_row *row = &layout->rows[i];
        size_t column = choice ? (size_t)numeral_whole(choice) - 1 : ids_find_column(row, &count);
        const char *name = cell_at(row, column);
        if (!ids_is_name(name, true) || (row->filled == 1 && layout->width > 1))
            continue;
        if (i + 1 == layout->row_count)
            return i == 0 && (count < row->filled || count == 1) ? 0 : NONE;
        bool is_usual = is_listed(name, " id userid user_id ");
        return is_usual || !ids_is_name(cell_at(row + 1, column), false) ? i : NONE;
    }
    /* R's short header needs no telling name, if R has numbered the rows. */
    const struct table_row *top = layout->rows;
    return layout->row_count > 1 && lacks_corner(layout, 0) &&
                   (numeral_whole(top[1].cells) == 1 || ids_is_name(top->cells, true))
               ? 0
               : NONE;
}

/* Whether the row above a header of ids is plainly no id. */
static bool follows_title(const struct table_row *header, bool is_second)
{
    const struct table_row *row = header - 1;

    return row->filled < header->filled || row->line + 1 < header->line ||
           (row->filled == 1 && strchr(row->cells, ' ')) ||
           (is_second && ids_is_name(header->cells, false) && !strpbrk(row->cells, DIGITS) &&
            strpbrk(header[1].cells, DIGITS));
}

size_t header_find(struct layout *layout, size_t start)
{
    struct table *table = layout->table;
    const struct table_row *rows = layout->rows;
    const bool is_guessed = table->reads_ids && !chosen_name(layout, 0);

    if (table->lacks_header)
        return start;
    size_t named = is_guessed ? find_row_above_ids(layout) : find_naming_row(layout);
    if (is_guessed && named != NONE && named > 0 && !follows_title(&rows[named], named == 1)) {
        table_describe(table, rows[named].line, "this row may be data, or a header; add %s or %s",
                       table->header_advice[false], ADVICE(table, "column", "NAME"));
        return NONE;
    }
    size_t header = named != NONE ? named : find_last_heading(layout);
    size_t comment = named != NONE ? NONE : find_naming_comment(layout, header + 1);
    if (header != NONE && comment == NONE) {
        table->lacks_corner = lacks_corner(layout, header);
        for (const struct table_row *row = rows; named == NONE && row < rows + header; row++)
            if (row->kind == LINE_PLAIN && row->filled > 0 &&
                (row->filled == layout->width || layout->width == 1))
                table->rival = row;
        if (named != NONE || table->lacks_corner || rows[header].count >= layout->width) {
            table->header = &rows[header];
            return header + 1;
        }
    }

    /* The first of the rows straight above the data that are as wide, but lack some name. */
    size_t top = start;
    while (top > 0 && start < layout->row_count && rows[top - 1].kind == LINE_PLAIN &&
           rows[top - 1].filled > 0 && rows[top - 1].count >= layout->width &&
           rows[top - 1].line + 1 == rows[top].line)
        top--;
    if (comment != NONE) {
        table->header = &rows[comment];
        return start > comment ? start : comment + 1;
    }
    if (top < start && !table->request.header)
        return table_refuse_header(table, &rows[top], rows[top].cells), NONE;
    if (top == start && top > 0 && rows[top - 1].kind != LINE_PLAIN &&
        rows[top - 1].filled == layout->width)
        top--;
    if (table->has_header && start < layout->row_count)
        table->header = &rows[top], start = top + 1;
    return start;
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

/* pandas heads an unnamed column with its number, and Polars with "". */
static bool may_be_unnamed(const struct table *table, size_t column)
{
    const char *cell = cell_at(table->rows, column);

    return (!*cell && table->width == 1) ||
           (numeral_whole(cell) >= 0 && header_numbers_columns(table->rows) &&
            (table->request.purpose != TABLE_INPUT || are_floats_below(table, column)));
}

/* A title has a capital, or words of its own. A line such as "conc" is the name of a column. */
static bool is_below_names(const struct table *table)
{
    const struct table_row *rival = table->rival;

    return rival->line + 1 == table->header->line && rival->filled == table->width &&
           (islower((unsigned char)*rival->cells) ||
            (table->width == 1 && numeral_is_meant(cell_at(table->header, 1)) &&
             numeral_mark(cell_at(table->header, 1)))); /* as in "about 0.5" */
}

/* Refuses a first row of data that may be a header, and a header that may be data. */
bool header_check(struct table *table, const struct table_series *series)
{
    const struct table_row *header = table->header;
    const size_t column = series->column - table->lacks_corner;
    char name[200] = "";

    if (table->is_list || column == NONE)
        return true;
    if (!header)
        return table->request.header || table->row_count == 1 || !may_be_unnamed(table, column) ||
               table_refuse_header(table, table->rows, cell_at(table->rows, column));

    each_cell (cell, header) /* over a lone column, blanks may have parted "not detected" */
        if (cell.column == column || (table->width == 1 && table->delimiter == ' '))
            snprintf(name + strlen(name), sizeof name - strlen(name), *name ? " %s" : "%s",
                     cell.text);
    /* pandas' numbered header has no text beside it. A comment may stand above a list. */
    bool is_unclear = (numeral_is_meant(cell_at(header, column)) && *header->cells) ||
                      numeral_is_placeholder(name);
    if (header->kind != LINE_PLAIN)
        is_unclear = table->row_count == 1 && table->width > table->request.wanted_count;
    if (series->choice && same_name(name, series->choice))
        return true;
    /* The table has a header in either reading, so only its name can tell them apart. */
    if (table->rival && header->kind == LINE_PLAIN && *name &&
        (is_unclear || is_below_names(table)))
        return table_refuse(table, header->line,
                            "\"%.60s\" is not a number; correct it, or if it is the header and "
                            "line %u a title, add %s\"%.60s\"",
                            name, table->rival->line, ADVICE(table, "column", ""), name);
    return !is_unclear || table->request.header ||
           table_refuse_header(table, header, *name ? name : header->cells);
}
