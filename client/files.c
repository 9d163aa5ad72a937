/* Arrays from the user's files, and the multipart form in which they go to the daemon. */
#include "client.h"

/* If an argument's bytes ever spell it, the daemon refuses that argument as cut short. */
#define BOUNDARY "rngd-client-7f3b9c1e5a2d48f6"

const char *source_of(const char *path)
{
    return strcmp(path, "-") == 0 ? "the input" : path;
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

static void read_table(struct table *table, struct npy_file arrays[])
{
    size_t rows = table->row_count;
    for (size_t i = 0; i < table->request.wanted_count; i++) {
        double *values = keep(calloc(rows, sizeof *values));
        if (!table_read(table, i, values))
            die(EXIT_FAILURE, "%s", table->refusal);
        arrays[i] = (struct npy_file){.rank = 1,
                                      .axes = {rows},
                                      .count = rows,
                                      .data = (unsigned char *)values,
                                      .element_size = sizeof *values,
                                      .kind = 'f'};
    }
}

size_t arrays_read(struct npy_file arrays[], struct table_request request, const char *path,
                   struct buffer content)
{
    struct table table = {.request = request};
    char refusal[NPY_REFUSAL_MAX];

    if (!npy_file_has_magic(content.at, content.length)) {
        table.request.column = option("column");
        open_table(&table, path, content);
        read_table(&table, arrays);
        return request.wanted_count;
    }
    if (option("column"))
        die(EXIT_USAGE, "a .npy file is read whole, so it takes no --column");
    if (!npy_file_open(arrays, content.at, content.length, false, refusal))
        die(EXIT_FAILURE, "%s: %s", source_of(path), refusal);
    return 1;
}

void buffer_add_array(struct buffer *body, const struct npy_file *array, size_t first, size_t count)
{
    size_t size = array->element_size;
    const char *type = text_of("%c%c%zu", array->big_endian ? '>' : '<', array->kind, size);

    buffer_add_npy_header(body, type, count == array->count ? array->axes : (uint64_t[]){count},
                          count == array->count ? array->rank : 1);
    for (size_t i = first; i < first + count; i++)
        buffer_add_bytes(body, npy_file_element(array, i), size);
}

void form_open_part(struct buffer *form, const char *name)
{
    buffer_add(form,
               text_of("%s--" BOUNDARY "\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n",
                       form->length ? "\r\n" : "", http_escape(name)));
}

void form_close(struct buffer *form)
{
    buffer_add(form, "\r\n--" BOUNDARY "--\r\n");
}

struct json_rows {
    struct buffer *out;
    size_t span, count;
};

static const char *add_numeral(void *context, const char *numeral)
{
    struct json_rows *rows = context;

    if (rows->count > 0)
        buffer_add(rows->out, rows->span > 1 && rows->count % rows->span == 0 ? "],[" : ",");
    buffer_add(rows->out, numeral);
    rows->count++;
    return NULL;
}

/* A table goes as text, so that integers past 2^53 stay exact. */
void form_add_file(struct buffer *form, const char *name, const char *path, const char *column)
{
    struct table table = {
        .request = {.wanted = {name}, .wanted_count = 1, .column = column, .purpose = TABLE_LIST}};
    struct buffer content = read_file(path);
    bool is_npy = npy_file_has_magic(content.at, content.length);

    form_open_part(form, name);
    if (is_npy || (!decode_text(&content.at, &content.length, lasting_memory) &&
                   content.at[strspn(content.at, " \t\r\n")] == '[')) {
        buffer_add_bytes(form, content.at, content.length);
        return;
    }
    open_table(&table, path, content);

    /* One number goes bare, since as a seed, [42] may differ from 42. */
    const size_t depth = table.span > 1 ? 2 : table.row_count != 1;
    buffer_add_bytes(form, "[[", depth);
    if (!table_visit(&table, add_numeral, &(struct json_rows){form, table.span, 0}))
        die(EXIT_FAILURE, "%s", table.refusal);
    buffer_add_bytes(form, "]]", depth);
}

void call_set_body(struct call *call, struct buffer form, const char *otherwise)
{
    if (form.length > 0)
        form_close(&form);
    call->body = form.length > 0 ? keep(form.at) : otherwise;
    call->body_length = form.length > 0 ? form.length : strlen(otherwise);
}
