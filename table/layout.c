/* Tells which rows are data. */
#include "numerals.h"
#include "stages.h"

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

static void find_model(struct layout *layout)
{
    struct table_row *model = &layout->model;

    /* A row that begins with # serves only if no other does. */
    for (size_t i = layout->row_count; i-- > 0 && (!model->cells || model->kind != LINE_PLAIN);) {
        const struct table_row *row = &layout->rows[i];
        if ((row->kind == LINE_PLAIN || (row->kind == LINE_HASHED && !model->cells)) &&
            has_number(row))
            *model = *row;
    }

    const char *cell = model->cells;
    for (size_t column = 0; cell && column < model->filled; column++, cell = next_cell(cell))
        if (*cell)
            *(numeral_is_meant(cell) ? &layout->model_numbers : &layout->model_texts) |=
                column_bit(column);
}

/* Whether it has a number, and no text where the model has one. */
static bool is_like_model(const struct layout *layout, const struct table_row *row)
{
    const char *cell = row->cells + (row->kind == LINE_HASHED);

    for (size_t column = 0; column < row->filled; column++, cell = next_cell(cell))
        if (*cell && layout->model_numbers & column_bit(column) && !numeral_is_meant(cell))
            return false;
    return row->filled <= layout->model.count && has_number(row);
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
    size_t start = header_find(&layout, find_bare_start(&layout));
    keep_data(&layout, start);
    if (table->row_count == 0 && layout.model.cells && !table->request.header)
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
