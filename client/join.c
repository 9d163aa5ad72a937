/* Joins the flat replies to an array's pieces into the reply that the whole would have had. */
#include "client.h"

static struct delivery whole;
static const char *function_name;
static uint64_t axes[NPY_AXES_MAX + 1];
static size_t rank;
static bool is_json, has_begun;
static size_t joined; /* values */
static struct buffer out;

static void add_brackets(const char *bracket, size_t count)
{
    while (is_json && count-- > 0)
        buffer_add(&out, bracket);
}

static void begin(void)
{
    /* A complex function adds an axis, which the first reply shows. */
    const char *parts = strchr(http_header("Rngd-Shape"), ',');

    if (parts)
        axes[rank++] = strtoul(parts + 1, NULL, 10);
    if (same_name(whole.format, "npy"))
        buffer_add_npy_header(&out, same_name(http_header("Rngd-Dtype"), "float32") ? "<f4" : "<f8",
                              axes, rank);
    if (is_json)
        buffer_add(&out, text_of("{\"function\":\"%s\",\"shape\":[%s],\"values\":", function_name,
                                 text_of_axes(axes, rank)));
    add_brackets("[", rank);
    has_begun = true;
}

static void add_separator(void)
{
    size_t ended = 0;

    for (size_t rest = ++joined; ended < rank && rest % axes[rank - 1 - ended] == 0; ended++)
        rest /= axes[rank - 1 - ended];
    add_brackets("]", ended);
    if (!is_json && (ended > 0 || rank == 1)) {
        buffer_add(&out, "\n");
    } else if (ended == rank) {
        buffer_add(&out, "}\n");
    } else {
        buffer_add(&out, same_name(whole.format, "text") ? " " : ",");
        add_brackets("[", ended);
    }
}

static void add_values(const char *text, size_t length)
{
    for (const char *at = text; at < text + length;) {
        size_t size = strcspn(at, " ,\n");
        const char *quote = is_json && isalpha((unsigned char)at[*at == '-']) ? "\"" : "";

        buffer_add(&out, quote);
        buffer_add_bytes(&out, at, size);
        buffer_add(&out, quote);
        add_separator();
        at += size + 1;
    }
}

static void take(const char *bytes, size_t length)
{
    out.length = 0;
    if (!has_begun)
        begin();
    if (format_is_binary(whole.format))
        buffer_add_bytes(&out, bytes, length);
    else
        add_values(bytes, length);
    whole.sink(out.at, out.length);
}

struct delivery join_open(struct delivery delivery, const struct input *input)
{
    whole = delivery;
    function_name = input->function;
    rank = input->arrays->rank;
    memcpy(axes, input->arrays->axes, rank * sizeof *axes);
    is_json = same_name(whole.format, "json");
    return (struct delivery){.sink = take,
                             .format = format_is_binary(whole.format) ? "raw"
                                       : is_json                      ? "text"
                                                                      : whole.format};
}
