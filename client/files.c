#include "files.h"

#include "arguments.h"
#include "pieces.h"

#define BLANKS " \t\r\n"

static void *allocate(void *context, size_t size)
{
    (void)context;
    return keep(malloc(size));
}

static const struct allocator lasting_memory = {allocate, NULL};

static struct buffer read_file(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    struct buffer content = {0};
    char block[65536];

    do {
        if (!file || ferror(file))
            die(EXIT_FAILURE, "cannot read %s: %m", path);
        buffer_add(&content, block, fread(block, 1, sizeof block, file));
    } while (!feof(file));
    if (file != stdin)
        fclose(file);
    keep(content.at);
    return content;
}

const char *read_key(void)
{
    const char *path = option("key-file");
    char *key = text_of("%s", getenv("RNGD_KEY") ? getenv("RNGD_KEY") : "");
    struct buffer given = path ? read_file(path) : (struct buffer){key, strlen(key), 0};
    const char *fault = decode_text(&given.at, &given.length, lasting_memory);

    key = given.at + strspn(given.at, BLANKS);
    size_t length = strcspn(key, BLANKS);
    if (fault || key[length + strspn(key + length, BLANKS)] || (path && length == 0))
        die(EXIT_FAILURE, "%s must hold one key and nothing else", path ? path : "RNGD_KEY");
    return text_of("%.*s", (int)length, key);
}

static const char *source_of(const char *path)
{
    return strcmp(path, "-") == 0 ? "the input" : path;
}

static struct npy_file open_npy(const char *path, struct buffer content, bool holds_ids)
{
    struct npy_file array;
    char refusal[NPY_REFUSAL_MAX];

    if (!npy_file_open(&array, content.at, content.length, holds_ids, refusal))
        die(EXIT_FAILURE, "%s: %s", source_of(path), refusal);
    return array;
}

static void open_table(struct table *table, const char *path, struct buffer content)
{
    table->request.source = source_of(path);
    table->request.decimal = option("decimal");
    table->request.header = option("header");
    table->request.are_flags = true;
    table->request.allocator = lasting_memory;
    if (!table_open(table, content.at, content.length))
        die(table->fault == TABLE_BAD_OPTION ? EXIT_USAGE : EXIT_FAILURE, "%s", table->refusal);
}

static int add_json(const char *bytes, size_t length, void *json)
{
    buffer_add(json, bytes, length);
    return 0;
}

static const char *add_id(void *json, const char *id)
{
    json_t *string = json_string(id);

    if (!string)
        return "is not UTF-8; save the file as that, or as \"CSV UTF-8\"";
    json_dump_callback(string, add_json, json, JSON_ENCODE_ANY);
    json_decref(string);
    buffer_add(json, ",", 1);
    return NULL;
}

struct json_rows {
    struct buffer json;
    size_t span, count;
};

/* As text, so that integers past 2^53 stay exact. */
static const char *add_numeral(void *context, const char *numeral)
{
    struct json_rows *rows = context;
    const char *after = rows->span > 1 && ++rows->count % rows->span == 0 ? "],[" : ",";

    buffer_add(&rows->json, numeral, strlen(numeral));
    buffer_add(&rows->json, after, strlen(after));
    return NULL;
}

static struct buffer json_of_table(struct table *table, bool holds_ids)
{
    /* One number goes bare, since as a seed, [42] may differ from 42. */
    const size_t depth = table->span > 1 ? 2 : table->row_count != 1 || holds_ids;
    struct json_rows rows = {.span = table->span};

    buffer_add(&rows.json, "[[", depth);
    if (!table_visit(table, holds_ids ? add_id : add_numeral, &rows))
        die(EXIT_FAILURE, "%s", table->refusal);
    rows.json.length -= strlen(depth == 2 ? "],[" : ",");
    buffer_add(&rows.json, "]]", depth);
    keep(rows.json.at);
    return rows.json;
}

void add_file(struct call *call, const char *name, const char *path, const char *column)
{
    const bool holds_ids = same_name(name, "ids");
    struct table table = {.request = {.purpose = holds_ids ? TABLE_IDS : TABLE_LIST,
                                      .wanted = {name},
                                      .wanted_count = !holds_ids,
                                      .column = column}};
    struct buffer content = read_file(path);
    const bool is_npy = npy_file_has_magic(content.at, content.length);

    if (!is_npy && (decode_text(&content.at, &content.length, lasting_memory) ||
                    content.at[strspn(content.at, BLANKS)] != '[')) {
        open_table(&table, path, content);
        content = json_of_table(&table, holds_ids);
    }
    if (!holds_ids)
        call_add_part(call, name, content.at, content.length);
    else if (is_npy)
        pieces_add_array(call, name, open_npy(path, content, true));
    else
        pieces_add_json(call, name, content.at + strspn(content.at, BLANKS));
}

void add_input(struct call *call, struct table_request request, const char *path)
{
    struct table table = {.request = request};
    struct buffer content = read_file(path);

    if (npy_file_has_magic(content.at, content.length)) {
        if (option("column"))
            die(EXIT_USAGE, "a .npy file is read whole, so it takes no --column");
        if (request.wanted_count > 1)
            die(EXIT_FAILURE, "a .npy file supplies only one argument; give --%s too",
                request.wanted[1]);
        pieces_add_array(call, request.wanted[0], open_npy(path, content, false));
        return;
    }
    table.request.column = option("column");
    open_table(&table, path, content);
    for (size_t i = 0, rows = table.row_count; i < request.wanted_count; i++) {
        void *values = keep(calloc(rows, sizeof(double)));
        if (!table_read(&table, i, values))
            die(EXIT_FAILURE, "%s", table.refusal);
        pieces_add_array(call, request.wanted[i],
                         (struct npy_file){.rank = 1,
                                           .axes = {rows},
                                           .count = rows,
                                           .data = values,
                                           .element_size = sizeof(double),
                                           .type = "<f8"});
    }
}
