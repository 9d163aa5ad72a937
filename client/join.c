#include "join.h"

#include <inttypes.h>

#include "arguments.h"
#include "output.h"

static const char *format;
static const struct npy_file *list_shape;
static bool is_json;
static uint64_t axes[2 * NPY_AXES_MAX], joined;
static size_t rank; /* of the whole reply, once it has begun */

static void print_brackets(char bracket, size_t count)
{
    while (is_json && count-- > 0)
        putchar(bracket);
}

/* The first piece's members, with the shape of the whole. */
static void print_members(const char *members)
{
    const char *shape = strstr(members, "\"shape\":[");

    if (!shape)
        die(EXIT_FAILURE, "the reply has no shape; is it from rngd-server?");
    printf("%.*s\"shape\":[", (int)(shape - members), members);
    for (size_t axis = 0; axis < rank; axis++)
        printf("%s%" PRIu64, axis ? "," : "", axes[axis]);
    fputs(strchrnul(shape, ']'), stdout);

    /* An empty row, [], takes the place of a value. */
    for (size_t axis = 0; axis < rank; axis++)
        rank = axes[axis] == 0 ? axis : rank;
    print_brackets('[', rank);
}

/* A piece's first axis stands for all of the list's. */
static void take_preamble(const char *bytes, size_t length)
{
    char *at = strchrnul(http_header("Rngd-Shape"), ','), header[NPY_HEADER_MAX];
    const char *type = memmem(bytes, length, "'descr': '", 10);

    if (rank > 0)
        return;
    rank = list_shape->rank;
    memcpy(axes, list_shape->axes, rank * sizeof *axes);
    while (*at == ',' && rank < COUNT_OF(axes))
        axes[rank++] = strtoull(at + 1, &at, 10);
    if (is_json)
        print_members(text_of("%.*s", (int)length, bytes));
    else if (type)
        output_write(header, npy_file_write_header(header, text_of("%.3s", type + 10), axes, rank));
}

static void print_separator(void)
{
    size_t ended = 0;

    for (uint64_t rest = ++joined; ended < rank && rest % axes[rank - 1 - ended] == 0; ended++)
        rest /= axes[rank - 1 - ended];
    print_brackets(']', ended);
    if (is_json)
        fputs(ended == rank ? "}\n" : ",", stdout);
    else
        putchar(ended > 0 || rank == 1 ? '\n' : same_name(format, "csv") ? ',' : ' ');
    print_brackets('[', ended < rank ? ended : 0);
}

/* Each value loses its piece's brackets and separator, and gains the whole's. */
static void take_values(const char *bytes, size_t length)
{
    for (const char *at = bytes; at < bytes + length; at += strcspn(at, " ,\n") + 1) {
        at += strspn(at, "[");
        const size_t size = strcspn(at, " ,\n]");

        output_write(size ? at : "[]", size ? size : 2);
        print_separator();
    }
}

struct delivery join_piece(struct delivery whole, const struct npy_file *list, size_t first,
                           size_t count)
{
    format = whole.format;
    is_json = same_name(format, "json");
    list_shape = list;
    whole.part_done = (double)first / (double)list->count;
    whole.share = (double)count / (double)list->count;
    whole.take_preamble = take_preamble;
    if (!format_is_binary(format) && !option("plot") && !option("show-ids"))
        whole.take_values = take_values;
    return whole;
}
