/* Tells which rows are data. */
#include "stages.h"

static struct kinds find_kinds(const struct table_row *row)
{
    struct kinds kinds = {0};

    each_cell (cell, row) {
        const uint64_t bit = *cell.text ? column_bit(cell.column) : 0;
        *(numeral_is_meant(cell.text) ? &kinds.numbers : &kinds.texts) |= bit;
        kinds.absences |= numeral_is_absence(cell.text) ? bit : 0;
    }
    return kinds;
}

static bool is_empty_row(const struct table_row *row)
{
    return row->filled == 0 && row->count > 1;
}

/* From that row on, and never under `width`. With `are_plain`, no row that begins with # counts. */
static size_t widest(const struct table *table, size_t first, size_t width, bool are_plain)
{
    for (size_t i = first; i < table->row_count; i++)
        if (table->rows[i].filled > width && (table->rows[i].kind == LINE_PLAIN || !are_plain))
            width = table->rows[i].filled;
    return width;
}

static void find_model(struct layout *layout)
{
    struct table_row *model = &layout->model;

    /* A row that begins with # serves only if no other does. */
    for (size_t i = layout->row_count; i-- > 0 && (!model->cells || model->kind != LINE_PLAIN);) {
        const struct table_row *row = &layout->rows[i];
        if ((row->kind == LINE_PLAIN || (row->kind == LINE_HASHED && !model->cells)) &&
            find_kinds(row).numbers)
            *model = *row;
    }
    layout->model_kinds = find_kinds(model);

    /* A column of text has its NA too, so there the rows above must tell. */
    uint64_t unsure = layout->model_kinds.absences;
    for (size_t i = layout->row_count; unsure && i-- > 0;) {
        struct kinds kinds = find_kinds(&layout->rows[i]);
        if (layout->rows[i].kind == LINE_COMMENT || !kinds.numbers)
            continue;
        layout->model_kinds.numbers &= ~(unsure & kinds.texts);
        unsure &= ~kinds.texts & (kinds.absences | ~kinds.numbers);
    }
}

/* Whether it has a number, and no text where the model has one. */
static bool is_like_model(const struct layout *layout, const struct table_row *row)
{
    struct table_row unhashed = *row;

    unhashed.cells += row->kind == LINE_HASHED;
    return !(find_kinds(&unhashed).texts & layout->model_kinds.numbers & ~LATER_COLUMNS) &&
           (row->filled <= layout->model.count || row->filled <= layout->names_width) &&
           find_kinds(row).numbers;
}

static bool is_data(const struct layout *layout, const struct table_row *row)
{
    const struct table *table = layout->table;
    struct kinds kinds = find_kinds(row);

    if (row->kind != LINE_PLAIN || !kinds.numbers)
        return false;
    /* Between blanks, a title such as "Run 5" looks just like a label and its value. */
    bool follows_names = row > layout->rows && row[-1].kind == LINE_PLAIN &&
                         row[-1].line + 1 == row->line && row[-1].filled == layout->model.filled &&
                         !find_kinds(row - 1).numbers;
    bool may_have_text =
        table->delimiter != ' ' || row->quoted || table->request.header || follows_names;
    return !kinds.texts || (may_have_text && is_like_model(layout, row));
}

static void find_first(struct layout *layout)
{
    size_t first = 0;

    find_model(layout);
    for (; first < layout->row_count && !is_data(layout, &layout->rows[first]); first++) {
        const struct table_row *row = &layout->rows[first];
        if (row->kind == LINE_PLAIN && row->filled > 0 && layout->table->delimiter != ' ')
            layout->names_width = find_kinds(row).numbers ? 0 : row->filled;
    }
    const struct table_row *row = &layout->rows[first];
    const bool is_numbered_header = first + 1 < layout->row_count && !layout->table->lacks_header &&
                                    !*row->cells && !find_kinds(row).texts &&
                                    header_numbers_columns(row) && *row[1].cells &&
                                    !numeral_mark(row[1].cells);
    layout->first = first + is_numbered_header;
    layout->width = widest(layout->table, layout->first, layout->model.filled, true);
}

/* In a lone column, "#NV" and "#3" are cells. A comment has small letters, or is a mere rule. */
static bool is_hashed_cell(const struct layout *layout, const struct table_row *row)
{
    return row->kind == LINE_HASHED && layout->width == 1 && row->filled == 1 &&
           row->cells[strspn(row->cells, "#*-=_")] &&
           (numeral_is_meant(row->cells) || !strpbrk(row->cells, "abcdefghijklmnopqrstuvwxyz"));
}

/* Where the data starts if no row of names stands above it. */
static size_t find_bare_start(const struct layout *layout)
{
    size_t start = layout->first;

    for (size_t i = layout->first; i-- > 0;) {
        const struct table_row *row = &layout->rows[i];
        bool is_full = row->count >= layout->width;

        if (is_hashed_cell(layout, row) ||
            (row->kind == LINE_HASHED && is_full && is_like_model(layout, row)))
            start = i;
        if (row->kind != LINE_PLAIN)
            continue;
        if (is_full && (layout->table->lacks_header || (row->filled == 0 && row->count == 1)))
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
    return is_hashed_cell(layout, row) ||
           (row->kind == LINE_HASHED && width > 1 && row->count >= width && row->filled <= width);
}

/* Whether some column names or counts every row that is not empty. */
static bool has_labels(const struct table *table)
{
    uint64_t naming = UINT64_MAX;
    long last_label = -1;
    size_t counted = 0, seen = 0;

    each_row (row, table) {
        if (row->filled == 0)
            continue;
        long label = numeral_whole(row->cells);
        counted += last_label >= 0 && label - 1 == last_label;
        last_label = label;
        naming &= find_kinds(row).texts;
        seen++;
    }
    return seen > 0 && (naming & ~LATER_COLUMNS || (counted > 0 && counted + 1 == seen));
}

/* A spreadsheet's empty row and pandas' row of missing values look alike. It is the first at the
 * table's end, or where every other row has a label. A lone "" is a missing value. */
static void drop_empty_rows(struct table *table)
{
    const struct table_row *rows = table->rows;
    size_t end = table->row_count, first = 0;

    while (end > 0 && (table->reads_ids ? !rows[end - 1].filled : is_empty_row(&rows[end - 1])))
        end--;
    while (first < end && !is_empty_row(&rows[first]))
        first++;
    bool are_spacers = first < end && (table->reads_ids || has_labels(table));
    table->row_count = first;
    for (size_t i = first; i < end; i++)
        if (!are_spacers || !is_empty_row(&rows[i]))
            table->rows[table->row_count++] = rows[i];
}

/* In a lone column, a blank line may be a missing value or id, which would move all the rest. */
static bool keep_data(const struct layout *layout, size_t start)
{
    struct table *table = layout->table;
    const bool minds_gaps = table->request.purpose != TABLE_INPUT && layout->width == 1;
    size_t last = table->header && table->header->filled == 1 ? table->header->line : 0;
    size_t gap = start == 0 && layout->row_count > 0 && table->rows->line > 1 && !table->reads_ids;

    table->rows += start;
    table->row_count = 0;
    for (const struct table_row *row = table->rows; row < layout->rows + layout->row_count; row++) {
        const bool is_value = is_kept(layout, row);
        gap = !gap && last && row->line > last + 1 ? last + 1 : gap;
        if (minds_gaps && gap && is_value && row->filled > 0)
            return table_refuse(table, gap, "this line is blank; remove it, or write its value");
        last = last || is_value ? row->line : 0;
        if (is_value)
            table->rows[table->row_count++] = *row;
    }
    drop_empty_rows(table);
    table->width = widest(table, 0, 1, false);
    return true;
}

bool layout_find(struct table *table)
{
    struct layout layout = {.table = table, .rows = table->rows, .row_count = table->row_count};

    if (table->reads_ids) /* any row may hold one, so only a header shows where they start */
        layout.width = widest(table, 0, 1, true);
    else
        find_first(&layout);
    const size_t start = header_find(&layout, find_bare_start(&layout));
    if (start == NONE || !keep_data(&layout, start))
        return false;
    if (table->row_count == 0 && layout.model.cells && !table->request.header)
        return table_refuse(table, 0, "holds no numbers that can be told from text; add %s or %s",
                            EITHER_HEADER(table));
    if (table->row_count == 0)
        return table_refuse(table, 0, "%s%s", table->reads_ids ? "has no ids" : "holds no numbers",
                            table->header ? " below its header" : "");

    /* A row of names that is narrower than the data cannot say which column is which. */
    if (table->header && table->header->count + table->lacks_corner < table->width &&
        !table->reads_ids)
        table->header = NULL;
    table->lacks_corner &= table->header != NULL;
    table->is_list = table->row_count == 1 && table->width > 1 && !table->header;
    for (size_t i = 0; i < start; i++) /* a title */
        table->is_list &= layout.rows[i].kind != LINE_PLAIN || layout.rows[i].filled == 0;
    return true;
}
