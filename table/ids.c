/* What is particular to ids: the names of their column, and the cells that cannot be trusted. */
#include "stages.h"

#define CHANGED                                                                            \
    "\"%.60s\" looks like an id that an export made a float; export ids as text (pandas: " \
    "dtype=str; R: as character; a spreadsheet: the format Text), or give them as JSON strings"

bool ids_is_name(const char *name, bool is_alone)
{
    const char *end = name + (strlen(name) > 2 ? strlen(name) - 2 : 0);

    return is_listed(name, " ids userid ") ||
           (is_alone && is_listed(name, " customer email login name uid user username uuid ")) ||
           (same_name(end, "id") && (end == name || strchr("_- .", end[-1]) ||
                                     (*end == 'I' && islower((unsigned char)end[-1]))));
}

size_t ids_find_column(const struct table_row *row, size_t *count)
{
    size_t found = header_find_name(row, "id");
    const bool is_exact = found != NONE;

    *count = is_exact;
    each_cell (cell, row)
        if (!is_exact && ids_is_name(cell.text, row->filled == 1))
            found = cell.column, ++*count;
    return found;
}

/* Where a program took an id for a float: 'e' for 1e+05 or 9.9E15, and '0' for 7.0. Otherwise 0. */
static char float_sign(const char *id)
{
    const char *whole = id + (*id == '-'), *mark = whole + strspn(whole, DIGITS);
    const char *end = *mark == '.' || *mark == ',' ? mark + 1 + strspn(mark + 1, DIGITS) : mark;

    if (mark == whole + 1 && (*end == 'e' || *end == 'E') && (end[1] == '+' || end > mark))
        return numeral_whole(end + 1 + (end[1] == '+')) >= 0 ? 'e' : 0;
    return mark > whole && end > mark + 1 && !mark[1 + strspn(mark + 1, "0")] ? '0' : 0;
}

static const char *find_fault(const struct table *table, const struct table_row *row,
                              const char *id)
{
    if (table->header && row->filled > table->header->count)
        return "has more cells than the header; quote any that hold the delimiter";
    if (table->header && *id && strcmp(id, cell_at(table->header, table->series->column)) == 0)
        return "repeats the header; remove it";
    if (*row->cells == '{' && strchr("\"", row->cells[1 + strspn(row->cells + 1, " ")]))
        return "begins a JSON object; give just the list of ids";
    if (strchr(id, '\n') || (*id == '"' && !row->quoted))
        return "has a line break or a stray quote in its id; is a quote left open?";
    return *id ? NULL : "has no id";
}

/* A bit for each mark of an id that a name lacks: a digit, an @, and being one word. */
static unsigned id_marks(const char *id)
{
    return (strpbrk(id, DIGITS) ? 1U : 0) | (strchr(id, '@') ? 2U : 0) | (strchr(id, ' ') ? 0 : 4U);
}

bool ids_check(struct table *table)
{
    const size_t column = table->series->column;
    const struct table_row *top = table->rows, *changed = NULL;
    const char *first = cell_at(top, column);
    unsigned shared_marks = ~0U;
    size_t sound = 0;

    each_row (row, table) {
        const char *id = cell_at(row, column), *fault = find_fault(table, row, id);
        const char sign = float_sign(id);
        if (fault)
            return table_refuse(table, row->line, "this row %s", fault);
        if (sign == 'e')
            return table_refuse(table, row->line, CHANGED, id);
        changed = sign && !changed ? row : changed;
        sound += !sign && !numeral_is_absence(id);
        shared_marks &= row > top ? id_marks(id) : ~0U;
    }
    if (changed && sound == 0)
        return table_refuse(table, changed->line, CHANGED, cell_at(changed, column));
    if (table->header || table->request.header || table->is_list || table->row_count == 1)
        return true;
    /* pandas names a Series 0, though ids may also count from there. */
    bool is_pandas = strcmp(first, "0") == 0 && strcmp(cell_at(top + 1, column), "1") != 0;
    return !(is_pandas || shared_marks & ~id_marks(first)) ||
           table_refuse_header(table, top, first);
}
