/* Creating, showing, listing, moving and deleting streams. */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "output.h"

static const struct action {
    const char *word, *method;
} actions[] = {{"create", "PUT"}, {"show", "GET"}, {"seek", "PATCH"}, {"delete", "DELETE"}};

/* One line: the name and then field=value pairs, or a JSON object. */
static void print_stream(json_t *stream, bool as_json)
{
    struct buffer line = {0};
    const char *key;
    json_t *value;

    if (as_json) {
        char *text = must(json_dumps(stream, JSON_COMPACT));
        buffer_add(&line, text);
        free(text);
    } else {
        buffer_add(&line, string_at(stream, "name"));
        json_object_foreach (stream, key, value) {
            char number[24];
            if (strcmp(key, "name") == 0)
                continue;
            snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
            buffer_add(&line, " ");
            buffer_add(&line, key);
            buffer_add(&line, "=");
            buffer_add(&line, json_is_string(value) ? json_string_value(value) : number);
        }
    }
    buffer_add(&line, "\n");
    output_write(line.at, line.length);
    free(line.at);
}

static json_t *call_or_die(struct call *call)
{
    json_t *reply = http_call_json(call);

    if (!reply)
        die(EXIT_FAILURE, "%s", http_failure());
    return reply;
}

/* Follows the pages to the end, unless --limit asks for one. */
static void list_streams(const struct arguments *arguments, bool as_json)
{
    bool one_page = arguments_field(arguments, "limit");
    json_t *page = NULL, *stream;
    size_t index;

    do {
        struct call call = {.method = "GET"};
        buffer_add(&call.target, one_page ? "/v1/streams?" : "/v1/streams?limit=10000");
        if (page)
            add_field(&call.target, "after", string_at(page, "next"));
        else
            add_fields(&call.target, arguments);
        json_decref(page);
        page = call_or_die(&call);
        json_array_foreach (json_object_get(page, "streams"), index, stream)
            print_stream(stream, as_json);
    } while (!one_page && *string_at(page, "next"));
    json_decref(page);
}

static void act_on_stream(const struct arguments *arguments, bool as_json)
{
    const struct action *action = actions;
    size_t words = arguments->word_count;

    while (words >= 3 && action < actions + COUNT_OF(actions) &&
           !same_name(action->word, arguments->words[1]))
        action++;
    if (words < 3 || action == actions + COUNT_OF(actions) ||
        words > (strcmp(action->word, "seek") == 0 ? 4U : 3U))
        die(EXIT_USAGE,
            "the stream commands are: create NAME, show NAME, list, seek NAME POSITION, "
            "and delete NAME");

    struct call call = {.method = action->method};
    buffer_add(&call.target, "/v1/streams");
    add_segment(&call.target, arguments->words[2]);
    buffer_add(&call.target, "?");
    add_fields(&call.target, arguments);
    if (words == 4)
        add_field(&call.target, "position", arguments->words[3]);

    json_t *stream = call_or_die(&call);
    if (json_object_size(stream) > 0)
        print_stream(stream, as_json);
    json_decref(stream);
}

void command_stream(const struct arguments *arguments)
{
    const char *format =
        arguments->format ? arguments->format : output_format_for(arguments->output);
    bool as_json = same_name(format, "json");

    if (!as_json && !same_name(format, "text"))
        die(EXIT_USAGE, "streams are shown as text or json");
    output_open(arguments->output);
    if (arguments->word_count == 2 && same_name(arguments->words[1], "list"))
        list_streams(arguments, as_json);
    else
        act_on_stream(arguments, as_json);
    output_finish();
}
