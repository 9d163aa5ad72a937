/* A sealed stream as one JSON file: what the daemon shows of it, and its log, an entry to a line.
 */
#include "client.h"

#define PAGE_ENTRIES 10000

static json_t *get(const char *target)
{
    json_t *reply = http_json(&(struct call){.method = "GET", .target = target});

    if (!reply)
        die(EXIT_FAILURE, "%s", http_failure);
    return reply;
}

static void add_json(struct buffer *out, const json_t *value)
{
    char *text = must(json_dumps(value, JSON_COMPACT));

    buffer_add(out, text);
    free(text);
}

/* Entries that are drawn meanwhile are left out, so that the log matches the file's head. */
static void write_entries(const char *path, long long draws, struct buffer *out)
{
    const char *after = "", *separator = "\n";
    long long left = draws;

    do {
        json_t *page =
            get(text_of("%s/log?limit=%d&after=%s", path, PAGE_ENTRIES, http_escape(after)));
        const json_t *entries = json_object_get(page, "entries");

        for (size_t i = 0; i < json_array_size(entries) && left > 0; i++, left--) {
            buffer_add(out, separator);
            add_json(out, json_array_get(entries, i));
            separator = ",\n";
        }
        output_write(out->at, out->length);
        out->length = 0;
        after = text_of("%s", string_at(page, "next"));
    } while (*after && left > 0);

    if (left > 0)
        warn("the daemon's log lacks %lld of the stream's %lld entries", left, draws);
}

void export_stream(const char *name)
{
    const char *path = text_of("/v1/streams/%s", http_segment(name));
    struct buffer out = {0};

    if (option("format") && !same_name(option("format"), "json"))
        die(EXIT_USAGE, "an export is always json");
    arguments_warn_of_unused();

    const json_t *stream = get(text_of("%s?%s", path, fields_as_form()));
    const bool is_revealed = *string_at(stream, "secret");

    add_json(&out, stream);
    out.length--; /* its closing brace */
    buffer_add(&out, ",\"entries\":[");
    write_entries(path, json_integer_value(json_object_get(stream, "draws")), &out);
    output_write("\n]}\n", 4);
    free(out.at);
    if (!is_revealed)
        warn("stream \"%s\" is not yet revealed, so the export has no secret and gives no values",
             name);
}
