/* For --show-ids: a line for each id, with all its values beside it. */
#include <csv.h>

#include "client.h"

static bool is_csv;
static size_t rows, values_in_row, values_each;
static struct buffer out;

/* A spreadsheet would run it as a formula. A signed number is harmless. */
static bool is_formula(const char *id)
{
    return strchr("=@\t\r", *id) || (strchr("+-", *id) && id[1 + strspn(id + 1, "0123456789")]);
}

static void add_csv_cell(const char *id)
{
    const char *cell = is_formula(id) ? text_of("'%s", id) : id;
    const size_t length = strlen(cell), room = csv_write(NULL, 0, cell, length);

    if (!strpbrk(cell, ",\"\r\n") && !isblank((unsigned char)*cell) &&
        !isblank((unsigned char)cell[length - 1])) {
        buffer_add(&out, cell);
        return;
    }
    char *quoted = must(malloc(room));
    buffer_add_bytes(&out, quoted, csv_write(quoted, room, cell, length));
    free(quoted);
}

static void begin_row(void)
{
    const char *id = id_at(rows++);

    if (is_csv)
        add_csv_cell(id);
    for (const char *at = id; !is_csv && *at; at++)
        buffer_add_bytes(&out, iscntrl((unsigned char)*at) ? "?" : at, 1);
    buffer_add(&out, is_csv ? "," : "\t");
}

static void read_shape(void)
{
    char *rest;
    const size_t count = strtoul(http_header("Rngd-Shape"), &rest, 10);

    if (id_at(count) || !id_at(count - 1))
        die(EXIT_USAGE, "--show-ids needs a row for every id, so a slice must begin with \":\"");
    values_each = *rest ? (size_t)values_in_shape(rest + 1) : 1;
}

static void take(const char *bytes, size_t length)
{
    if (rows == 0)
        read_shape();
    out.length = 0;
    for (const char *at = bytes; at < bytes + length;) {
        const size_t size = strcspn(at, " ,\n");

        if (values_in_row == 0)
            begin_row();
        values_in_row = (values_in_row + 1) % values_each;
        buffer_add_bytes(&out, at, size);
        buffer_add(&out, values_in_row == 0 ? "\n" : is_csv ? "," : " ");
        at += size + 1;
    }
    output_write(out.at, out.length);
}

struct delivery beside_open(const char *format)
{
    is_csv = same_name(format, "csv");
    if (!id_at(0))
        die(EXIT_USAGE, "--show-ids goes with --ids");
    if (option("plot") || (!is_csv && !same_name(format, "text")))
        die(EXIT_USAGE,
            "--show-ids writes text or csv; the other formats have a row for each id, in order");
    return (struct delivery){.format = format, .sink = take};
}
