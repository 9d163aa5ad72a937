/* Special functions. The values given supply whichever arguments no option has fixed. */
#include "client.h"

#define FIRST_VALUE 2

/* As strings, so that the daemon judges each whole, and 0,5 never becomes a list. */
static const char *json_of_words(const struct table_request *request)
{
    const char *const *names = request->wanted;
    size_t values = word_count - FIRST_VALUE, count = request->wanted_count;
    json_t *object = must(json_object());

    if (count > 1 && values != count) {
        const char *listed = names[0];
        for (size_t i = 1; i < count; i++)
            listed = text_of("%s%s%s", listed, i + 1 < count ? ", " : " and ", names[i]);
        die(EXIT_USAGE, "give one value each for %s, or fix %s, as in --%s 2", listed,
            count > 2 ? "all but one" : "one", names[0]);
    }
    for (size_t i = 0; i < values; i++) {
        if (i < count)
            json_object_set_new(object, names[i], json_array());
        if (json_array_append_new(json_object_get(object, names[i % count]),
                                  json_string(words[FIRST_VALUE + i])) != 0)
            die(EXIT_USAGE, "value %zu is not a number", i + 1);
    }
    const char *text = keep(json_dumps(object, JSON_COMPACT));
    json_decref(object);
    return text;
}

static void deliver_input(struct call *call, const struct table_request *request,
                          struct input *input)
{
    if (!option("input") && isatty(STDIN_FILENO))
        die(EXIT_USAGE, "give values for %s: as words, with --input FILE, or down a pipe",
            request->wanted[0]);

    const char *path = option("input") ? option("input") : "-";
    input->names = request->wanted;
    input->count = arrays_read(input->arrays, *request, path, read_file(path));
    pieces_deliver(call, input);
}

/* Returns the function's own name. If there is none such, the daemon will name the nearest. */
static const char *find_wanted(struct table_request *request)
{
    json_t *catalogue = http_json(&(struct call){.method = "GET", .target = "/v1/special"});
    const json_t *function = catalogue_find(catalogue, "functions", words[1]), *argument;
    size_t index;

    if (!catalogue)
        die(EXIT_FAILURE, "%s", http_failure);
    json_array_foreach (json_object_get(function, "arguments"), index, argument)
        if (!field(string_at(argument, "name")) && request->wanted_count < TABLE_WANTED_MAX)
            request->wanted[request->wanted_count++] = string_at(argument, "name");
    if (function && request->wanted_count == 0 && (words[FIRST_VALUE] || option("input")))
        die(EXIT_USAGE, "options give every argument, so none is left for the values");
    return string_at(function, "name");
}

void command_special(void)
{
    struct table_request request = {0};
    struct call call = {.method = "POST"};

    if (word_count < FIRST_VALUE)
        die(EXIT_USAGE, "name a function; `rngd-client special --help` lists them");
    if (option("stream") || option("retry-key"))
        die(EXIT_USAGE, "--stream and --retry-key go with a draw");
    if (option("input") && words[FIRST_VALUE])
        die(EXIT_USAGE, "give the values as words or with --input, not both");

    struct input input = {
        .function = find_wanted(&request),
    };
    input.other_files = arguments_as_parts(request.wanted_count == 0);
    call.target = text_of("/v1/special/%s?%s", http_segment(words[1]), fields_as_form());
    if (request.wanted_count > 0 && !words[FIRST_VALUE]) {
        deliver_input(&call, &request, &input);
        return;
    }
    if (request.wanted_count > 0 && input.other_files.length > 0)
        die(EXIT_USAGE, "beside an @FILE, give the values with --input or another @FILE");
    call_set_body(&call, input.other_files,
                  request.wanted_count > 0 ? json_of_words(&request) : "");
    values_deliver(&call, FROM_FUNCTION, values_fetch);
}
