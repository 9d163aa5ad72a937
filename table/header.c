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

/* pandas numbers unnamed columns from 0. `corner` cells stand above the row labels. */
bool header_numbers_columns(const struct table_row *row, size_t corner)
{
    each_cell (cell, row)
        if (cell.column < corner ? *cell.text
                                 : numeral_whole(cell.text) != (long)(cell.column - corner))
            return false;
    return row->filled > corner;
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
    bool is_like_value = row->filled == 2 && numeral_is_meant(cell_at(row, 1)) &&
                         numeral_mark(cell_at(row, 1)); /* as "about 0.5" is */
    return layout->width == 1 && above->filled == 1 &&
           (is_placeholder(row, 0, 1) || (is_like_value && !layout->table->request.header));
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
    return NONE;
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
                       ADVICE(table, "header", "no"), ADVICE(table, "column", "NAME"));
        return NONE;
    }
    size_t header = named != NONE ? named : find_last_heading(layout);
    size_t comment = named != NONE ? NONE : find_naming_comment(layout, header + 1);
    if (header != NONE && comment == NONE) {
        table->lacks_corner = !table->reads_ids && lacks_corner(layout, header);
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
                     : above->filled == layout->width && table->has_header);
    if (comment == NONE && fits && !table->request.header)
        return table_refuse_header(table, above, above->cells), NONE;
    if (comment != NONE || fits) {
        table->header = comment != NONE ? &rows[comment] : above;
        return comment == NONE || start > comment ? start : comment + 1;
    }
    if (table->has_header && start < layout->row_count)
        table->header = &rows[start++];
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
    bool is_unclear = numeral_is_meant(name) && *header->cells;
    is_unclear |= is_placeholder(header, column, table->width);
    if (header->kind != LINE_PLAIN)
        is_unclear = table->row_count == 1 && table->width > table->request.wanted_count;
    return !is_unclear || (series->choice && same_name(name, series->choice)) ||
           table_refuse_header(table, header, *name ? name : header->cells);
}
