/* Creating, showing, listing, moving, reserving, revealing and deleting streams. */
#include "client.h"

static const struct action {
    const char *word, *method, *suffix;
    size_t least_words, most_words;
    bool is_unsafe_to_repeat; /* a second seek could undo another client's draw */
} actions[] = {
    {"create", "PUT", "", 3, 3, false},         {"show", "GET", "", 3, 3, false},
    {"list", "GET", "", 2, 2, false},           {"seek", "PATCH", "", 3, 4, true},
    {"delete", "DELETE", "", 3, 3, true},       {"reserve", "POST", "/reserve", 3, 4, false},
    {"reveal", "POST", "/reveal", 3, 3, false}, {"export", "GET", "", 3, 3, false},
};

/* One line: the name and then field=value pairs, or a JSON object. */
static void print_stream(json_t *stream, bool as_json)
{
    char *json = as_json ? must(json_dumps(stream, JSON_COMPACT)) : NULL;
    struct buffer line = {0};
    const char *key;
    json_t *value;

    buffer_add(&line, json ? json : string_at(stream, "name"));
    json_object_foreach (stream, key, value) {
        char pair[256];
        if (json_is_string(value))
            snprintf(pair, sizeof pair, " %s=%s", key, json_string_value(value));
        else if (json_is_true(value))
            snprintf(pair, sizeof pair, " %s=true", key);
        else
            snprintf(pair, sizeof pair, " %s=%lld", key, (long long)json_integer_value(value));
        if (!json && strcmp(key, "name") != 0)
            buffer_add(&line, pair);
    }
    buffer_add(&line, "\n");
    output_write(line.at, line.length);
    free(line.at);
    free(json);
}

static json_t *ask(const struct action *action, const char *target)
{
    arguments_warn_of_unused();

    json_t *reply = http_json(&(struct call){.method = action->method,
                                             .target = target,
                                             .is_unsafe_to_repeat = action->is_unsafe_to_repeat});
    if (!reply)
        die(EXIT_FAILURE, "%s", http_failure);
    return reply;
}

/* Follows the pages to the end, unless --limit asks for one. */
static void list_streams(const struct action *action, bool as_json)
{
    const char *path = field("limit") ? "/v1/streams?" : "/v1/streams?limit=10000&";
    const char *query = fields_as_form();
    json_t *page, *stream;
    size_t index;

    do {
        page = ask(action, text_of("%s%s", path, query));
        json_array_foreach (json_object_get(page, "streams"), index, stream)
            print_stream(stream, as_json);
        query = text_of("after=%s", http_escape(string_at(page, "next")));
    } while (!field("limit") && *string_at(page, "next"));
}

/* A fourth word is the value of that field. */
static const char *target_of(const struct action *action, const char *field_name)
{
    return text_of("/v1/streams/%s%s?%s%s", http_segment(words[2]), action->suffix,
                   fields_as_form(),
                   words[3] ? text_of("%s=%s", field_name, http_escape(words[3])) : "");
}

/* As text, it shows the state at which the words begin. */
static void reserve_words(const struct action *action, bool as_json)
{
    static struct call call = {.method = "POST"};

    call.target = target_of(action, "words");
    retry_key_add(&call, 0);
    arguments_warn_of_unused();

    json_t *reply = http_json(&call), *state = json_object_get(reply, "state");
    if (!state)
        die(EXIT_FAILURE, "%s", http_failure);
    if (!as_json)
        json_object_set_new(state, "name", json_string(words[2]));
    print_stream(as_json ? reply : state, as_json);
}

static const struct action *find_action(void)
{
    for (const struct action *at = actions; at < actions + COUNT_OF(actions); at++)
        if (word_count >= at->least_words && word_count <= at->most_words &&
            same_name(at->word, words[1]))
            return at;
    die(EXIT_USAGE,
        "the stream commands are: create NAME, show NAME, list, seek NAME POSITION, "
        "reserve NAME WORDS, reveal NAME, export NAME [--output FILE], and delete NAME");
}

void command_stream(void)
{
    const struct action *action = find_action();
    bool as_json = same_name(output_format(), "json");

    if (!as_json && !same_name(output_format(), "text"))
        die(EXIT_USAGE, "streams are shown as text or json");
    output_open();
    if (same_name(action->word, "reserve")) {
        reserve_words(action, as_json);
    } else if (same_name(action->word, "export")) {
        export_stream(words[2]);
    } else if (words[2]) {
        json_t *stream = ask(action, target_of(action, "position"));
        if (json_object_size(stream) > 0)
            print_stream(stream, as_json);
    } else {
        list_streams(action, as_json);
    }
    output_finish();
    retry_key_retire();
}
