/* Arrays from the user's files, and the multipart form in which they go to the daemon. */
#include "client.h"

/* If an argument's bytes ever spell it, the daemon refuses that argument as cut short. */
#define BOUNDARY "rngd-client-7f3b9c1e5a2d48f6"

static void read_table(struct table *table, struct buffer content, struct npy_file arrays[])
{
    table->request.column = option("column");
    table->request.decimal = option("decimal");
    table->request.header = option("header");
    if (!table_open(table, content.at, content.length))
        die(table->fault == TABLE_BAD_OPTION ? EXIT_USAGE : EXIT_FAILURE, "%s", table->refusal);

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
    if (table->doubt[0])
        warn("%s", table->doubt);
}

size_t arrays_read(struct npy_file arrays[], struct table_request request, const char *path,
                   struct buffer content)
{
    struct table table = {.request = request};
    char refusal[NPY_REFUSAL_MAX];

    table.request.source = strcmp(path, "-") == 0 ? "the input" : path;
    table.request.are_flags = true;
    table.request.allocator = lasting_memory;
    if (!npy_file_has_magic(content.at, content.length)) {
        read_table(&table, content, arrays);
        return request.wanted_count;
    }
    if (option("column"))
        die(EXIT_USAGE, "a .npy file is read whole, so it takes no --column");
    if (!npy_file_open(arrays, content.at, content.length, refusal))
        die(EXIT_FAILURE, "%s: %s", table.request.source, refusal);
    return 1;
}

void buffer_add_array(struct buffer *body, const struct npy_file *array, size_t first, size_t count)
{
    size_t size = array->element_size;
    const char *type = text_of("%c%c%zu", array->big_endian ? '>' : '<', array->kind, size);

    buffer_add_npy_header(body, type,
                          count == array->count ? text_of_axes(array->axes, array->rank)
                                                : text_of("%zu", count));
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

void form_add_file(struct buffer *form, const char *name, const char *path)
{
    struct buffer content = read_file(path);
    struct npy_file array;

    form_open_part(form, name);
    if (content.length > 0 && content.at[strspn(content.at, " \t\r\n")] == '[') {
        buffer_add_bytes(form, content.at, content.length);
        return;
    }
    arrays_read(&array, (struct table_request){.wanted = {name}, .wanted_count = 1}, path, content);
    buffer_add_array(form, &array, 0, array.count);
}

void call_set_body(struct call *call, struct buffer form, const char *otherwise)
{
    if (form.length > 0)
        form_close(&form);
    call->body = form.length > 0 ? keep(form.at) : otherwise;
    call->body_length = form.length > 0 ? form.length : strlen(otherwise);
}
