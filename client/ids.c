/*
 * The ids of --ids: a list, a file of lines, a CSV column or JSON. The table reader is no use here,
 * since it tells data from names by their numbers, and tidies what it reads. An id must stay exact.
 */
#include <csv.h>

#include "client.h"

#define NO_DELIMITER '\x1F'

/* How far down a header may stand: one that --column names, and one that only looks like it. */
#define HEAD_ROWS 100
#define LIKELY_HEAD_ROWS 10

struct row {
    char **cells;
    size_t count, number;
};

struct rows {
    struct buffer all, cells; /* of struct row, and of the last row's char * */
    size_t count, most, seen;
};

struct choice {
    char delimiter;
    size_t first_row, column;
    size_t width; /* the header's, or SIZE_MAX */
};

static json_t *ids;
static const char *source;

static void add_cell(void *cell, size_t length, void *context)
{
    struct rows *rows = context;
    char *copy = rows->count < rows->most ? keep(strndup(cell ? cell : "", length)) : NULL;

    if (copy)
        buffer_add_bytes(&rows->cells, &copy, sizeof copy);
}

/* A row of empty cells is a spreadsheet's padding. */
static void end_row(int terminator, void *context)
{
    struct rows *rows = context;
    struct row row = {(char **)rows->cells.at, rows->cells.length / sizeof(char *), ++rows->seen};
    bool has_text = false;

    (void)terminator;
    for (size_t i = 0; i < row.count; i++)
        has_text |= *row.cells[i] != '\0';
    if (has_text) {
        row.cells = memcpy(keep(malloc(rows->cells.length)), row.cells, rows->cells.length);
        buffer_add_bytes(&rows->all, &row, sizeof row);
        rows->count++;
    }
    rows->cells.length = 0;
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

/* Gives up to `most` rows, and one with no cells after them. */
static const struct row *split(const char *text, char delimiter, size_t most)
{
    struct rows rows = {.most = most};
    struct csv_parser parser;

    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, delimiter == '\t' ? is_space : NULL);
    for (size_t piece; *text && rows.count < most; text += piece) {
        piece = strnlen(text, 4096);
        if (csv_parse(&parser, text, piece, add_cell, end_row, &rows) != piece)
            must(NULL);
    }
    csv_fini(&parser, add_cell, end_row, &rows);
    csv_free(&parser);
    free(rows.cells.at);
    buffer_add_bytes(&rows.all, &(struct row){0}, sizeof(struct row));
    return keep(rows.all.at);
}

/* id, ids, user_id, "User ID" or userId. */
static bool names_ids(const char *name)
{
    const size_t length = strlen(name);
    const char *end = name + (length > 2 ? length - 2 : 0);

    return same_name(name, "ids") ||
           (same_name(end, "id") && (end == name || strchr("_- .", end[-1]) ||
                                     (*end == 'I' && islower((unsigned char)end[-1]))));
}

/* The one cell that has the name, or with none given, that names ids. SIZE_MAX if there is not. */
static size_t named_cell(const struct row *row, const char *name)
{
    size_t found = SIZE_MAX, matches = 0;

    for (size_t i = 0; i < row->count; i++) {
        if (same_name(row->cells[i], name ? name : "id"))
            return i;
        if (!name && names_ids(row->cells[i]))
            found = i, matches++;
    }
    return matches == 1 ? found : SIZE_MAX;
}

static bool header_is(const char *answer)
{
    return option("header") && same_name(option("header"), answer);
}

/* Titles may stand above a header. Ids that themselves end in "_id" are none. */
static bool find_header(struct choice *choice, const char *text, const char *name)
{
    static const char delimiters[] = {',', ';', '\t', '|', NO_DELIMITER};

    for (size_t i = 0; i < sizeof delimiters && !header_is("no"); i++) {
        const struct row *head = split(text, delimiters[i], name ? HEAD_ROWS : LIKELY_HEAD_ROWS);

        for (const struct row *row = head; row->count; row++) {
            *choice = (struct choice){delimiters[i], (size_t)(row - head) + 1,
                                      named_cell(row, name), row->count};
            if (choice->column == SIZE_MAX || (row->count == 1 && delimiters[i] != NO_DELIMITER))
                continue;
            if (!name && (row[1].count ? named_cell(row + 1, NULL) == choice->column : row > head))
                break;
            if (!name && row > head)
                warn("%s: row %zu is read as the header; if it is data, add --header no", source,
                     row->number);
            return true;
        }
    }
    return false;
}

/* The one that parts the first row into most cells. */
static char likely_delimiter(const char *text, const char *delimiters, size_t *width)
{
    char best = NO_DELIMITER;

    *width = 1;
    for (; *delimiters; delimiters++) {
        const size_t count = split(text, *delimiters, 1)->count;
        if (count > *width)
            best = *delimiters, *width = count;
    }
    return best;
}

static struct choice choose_column(const char *text, const char *column)
{
    struct choice choice;
    size_t width;
    char *end = NULL;
    const long number = column ? strtol(column, &end, 10) : 1;

    /* A cell that is a number is far more likely an id than a name. */
    if ((!column || *end || header_is("yes")) && find_header(&choice, text, column))
        return choice;

    /* Some ids have a bar in them. */
    choice = (struct choice){likely_delimiter(text, column ? ",;\t|" : ",;\t", &width),
                             header_is("yes"), (size_t)number - 1, SIZE_MAX};
    if (column ? *end || number < 1 || (size_t)number > width : width > 1)
        die(EXIT_FAILURE,
            "%s %s; --column takes a number from 1 to %zu, or a name in the header: %.*s", source,
            column ? text_of("has no column \"%s\"", column)
                   : "does not make clear which column holds the ids",
            width, (int)strcspn(text, "\r\n"), text);
    return choice;
}

static bool has_digit(const char *text)
{
    return strpbrk(text, "0123456789");
}

/* Whether a first row that nothing marks as a header is one all the same. */
static bool is_header(const struct row *rows, size_t column)
{
    static const char *const usual[] = {"email",  "name",     "uid", "user",
                                        "userid", "username", "uuid"};
    const char *first = rows->cells[column];
    bool stands_out = !has_digit(first) && rows[1].count > 0;

    if (names_ids(first) && rows[1].count > column && !names_ids(rows[1].cells[column]))
        return true;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (same_name(first, usual[i]))
            return true;
    for (const struct row *row = rows + 1; stands_out && row->count > column; row++)
        stands_out = has_digit(row->cells[column]);
    if (stands_out)
        warn("%s: \"%.60s\" is read as an id; if it is a header, add --header yes", source, first);
    return false;
}

static void add_id(const char *id, const char *unit, size_t number)
{
    const char *fault = !*id                  ? "has no id"
                        : strpbrk(id, "\r\n") ? "has a line break in its id; is a quote left open?"
                        : json_array_append_new(ids, json_string(id)) != 0
                            ? "is not UTF-8; save it as that, or as \"CSV UTF-8\""
                            : NULL;
    if (fault)
        die(EXIT_FAILURE, "%s: %s %zu %s", source, unit, number, fault);
}

static void read_column(const char *text, const char *column)
{
    const struct choice choice = choose_column(text, column);
    const struct row *row = split(text, choice.delimiter, SIZE_MAX);

    if (row->count > 0)
        row +=
            choice.first_row || option("header") ? choice.first_row : is_header(row, choice.column);
    for (; row->count > 0; row++) {
        if (row->count > choice.width && *row->cells[choice.width])
            die(EXIT_FAILURE,
                "%s: row %zu has more cells than the header; quote any that hold a \"%c\"", source,
                row->number, choice.delimiter);
        if (!row[1].count && same_name(row->cells[0], "total"))
            warn("%s: row %zu is read as an id's; remove it if it is a total", source, row->number);
        add_id(choice.column < row->count ? row->cells[choice.column] : "", "row", row->number);
    }
}

static void read_line(const char *text, bool is_file)
{
    size_t width;
    const struct row *line =
        split(text, likely_delimiter(text, is_file && !strchr(text, ',') ? ";\t" : ",", &width), 1);

    /* An export with no rows is its header alone. */
    if (is_file && !header_is("no") && named_cell(line, NULL) != SIZE_MAX &&
        !(width > 1 && names_ids(line->cells[0]) && names_ids(line->cells[1])))
        return;
    for (size_t i = 0; i < line->count; i++)
        add_id(line->cells[i], "item", i + 1);
}

/* jansson has no integers past 2^63, which some ids are. */
static void read_integers(const char *text)
{
    char *rest = text_of("%s", text);

    for (const char *id; (id = strsep(&rest, "[], \t\r\n"));)
        if (*id)
            json_array_append_new(ids, json_string(id));
}

static void read_json(const char *text)
{
    json_error_t error;
    json_t *list = json_loads(text, 0, &error), *id;
    size_t index;

    if (!list)
        die(EXIT_FAILURE, "%s starts with [, but is not a JSON list: %s, in line %d", source,
            error.text, error.line);
    json_array_foreach (list, index, id) {
        if (!json_is_string(id) && !json_is_integer(id))
            die(EXIT_FAILURE, "%s: item %zu must be a string or an integer", source, index + 1);
        json_array_append_new(ids, json_is_string(id) ? json_incref(id)
                                                      : json_sprintf("%" JSON_INTEGER_FORMAT,
                                                                     json_integer_value(id)));
    }
    json_decref(list);
}

static const char *text_of_file(const char *path)
{
    struct buffer content = read_file(path);
    const char *fault = decode_text(&content.at, &content.length, lasting_memory);

    if (fault || strlen(content.at) != content.length)
        die(EXIT_FAILURE, "%s %s", source,
            fault ? fault : "is not text; save the ids as lines, CSV or JSON");
    while (strncmp(content.at, "# ", 2) == 0)
        content.at +=
            strcspn(content.at, "\r\n") + strspn(content.at + strcspn(content.at, "\r\n"), "\r\n");
    return content.at;
}

void form_add_ids(struct buffer *form, const char *value, const char *column)
{
    source = *value != '@' ? "--ids" : source_of(value + 1);
    const char *text = *value == '@' ? text_of_file(value + 1) : value;
    const char *start = text + strspn(text, " \t\r\n");
    const struct row *head = split(text, ',', 2);

    if (option("header") && !header_is("yes") && !header_is("no"))
        die(EXIT_USAGE, "--header is yes or no");
    ids = must(json_array());
    if (*start == '{' && start[1 + strspn(start + 1, " \t\r\n")] == '"')
        die(EXIT_FAILURE, "%s holds a JSON object; give just the list of ids", source);
    if (*start == '[')
        (start[1 + strspn(start + 1, "0123456789, \t\r\n")] == ']' ? read_integers
                                                                   : read_json)(text);
    else if (column || header_is("yes") || (head->count && head[1].count))
        read_column(text, column);
    else
        read_line(text, *value == '@');
    if (json_array_size(ids) == 0)
        die(EXIT_FAILURE, "%s has no ids", source);

    form_open_part(form, "ids");
    buffer_add(form, keep(json_dumps(ids, JSON_COMPACT)));
}

const char *id_at(size_t index)
{
    return json_string_value(json_array_get(ids, index));
}
