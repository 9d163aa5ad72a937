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

static void take(const char *bytes, size_t length)
{
    const char *row_shape = rows == 0 ? strchrnul(http_header("Rngd-Shape"), ',') : NULL;

    if (row_shape)
        values_each = *row_shape ? (size_t)values_in_shape(row_shape + 1) : 1;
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

static bool keeps_first_axis(const char *slice)
{
    slice += strspn(slice, "[ ");
    return *slice == ':' && strchr(",]", slice[1 + strspn(slice + 1, " ")]);
}

struct delivery beside_open(const char *format)
{
    is_csv = same_name(format, "csv");
    if (!id_at(0))
        die(EXIT_USAGE, "--show-ids goes with --ids");
    if (option("plot") || (!is_csv && !same_name(format, "text")))
        die(EXIT_USAGE,
            "--show-ids writes text or csv; the other formats have a row for each id, in order");
    if (field("slice") && !keeps_first_axis(field("slice")))
        die(EXIT_USAGE, "--show-ids needs a row for every id, so a slice must begin with \":,\"");
    return (struct delivery){.format = format, .sink = take};
}
