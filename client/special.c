/* Special functions. The values given supply whichever arguments no option has fixed. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "columns.h"
#include "commands.h"

#define FIRST_VALUE 2

/* As strings, so that the daemon judges each whole, and 0,5 never becomes a list. */
static void add_words(struct buffer *body, const struct arguments *arguments,
                      const char *const names[], size_t count)
{
    size_t values = arguments->word_count - FIRST_VALUE;
    json_t *object = must(json_object());

    if (count > 1 && values != count)
        die(EXIT_USAGE, "give one value each for %s and %s, or fix one, as in --%s 2", names[0],
            names[1], names[0]);
    for (size_t i = 0; i < values; i++) {
        json_t *word = json_string(arguments->words[FIRST_VALUE + i]);
        if (!word)
            die(EXIT_USAGE, "value %zu is not a number", i + 1);
        if (i < count)
            json_object_set_new(object, names[i], json_array());
        json_array_append_new(json_object_get(object, names[i % count]), word);
    }
    body->at = must(json_dumps(object, JSON_COMPACT));
    body->length = strlen(body->at);
    json_decref(object);
}

static void add_input(struct buffer *body, const struct arguments *arguments,
                      const char *const names[], size_t count)
{
    const char *path = arguments->input ? arguments->input : "-";

    if (!arguments->input && isatty(STDIN_FILENO))
        die(EXIT_USAGE, "give values for %s: as words, with --input FILE, or down a pipe",
            names[0]);

    struct buffer content = read_file(path);
    if (strncmp(content.at, "\x93NUMPY", 6) == 0) {
        if (arguments->column)
            die(EXIT_USAGE, "a .npy file is read whole, so it takes no --column");
        *body = content;
        return;
    }
    buffer_add(body, "{");
    columns_add_json(body, strcmp(path, "-") == 0 ? "the input" : path, content, arguments, names,
                     count);
    buffer_add(body, "}");
}

void command_special(const struct arguments *arguments)
{
    struct call call = {.method = "POST"};
    const char *missing[COLUMNS_MAX];
    size_t missing_count = 0, index;
    bool has_words = arguments->word_count > FIRST_VALUE;
    json_t *argument;

    if (arguments->word_count < FIRST_VALUE)
        die(EXIT_USAGE, "name a function; `rngd-client special --help` lists them");
    if (arguments->stream || arguments->retry_key)
        die(EXIT_USAGE, "--stream and --retry-key go with a draw");
    if (has_words && arguments->input)
        die(EXIT_USAGE, "give the values as words or with --input, not both");

    json_t *catalogue = http_get_json("/v1/special");
    if (!catalogue)
        die(EXIT_FAILURE, "%s", http_failure());
    /* If there is no such function, the daemon will name the nearest. */
    json_t *function = catalogue_find(json_object_get(catalogue, "functions"), arguments->words[1]);
    json_array_foreach (json_object_get(function, "arguments"), index, argument)
        if (!arguments_field(arguments, string_at(argument, "name")) && missing_count < COLUMNS_MAX)
            missing[missing_count++] = string_at(argument, "name");
    if (function && missing_count == 0 && (has_words || arguments->input))
        die(EXIT_USAGE, "options give every argument, so none is left for the values");

    if (missing_count > 0)
        (has_words ? add_words : add_input)(&call.body, arguments, missing, missing_count);
    json_decref(catalogue);
    buffer_add(&call.target, "/v1/special");
    add_segment(&call.target, arguments->words[1]);
    buffer_add(&call.target, "?");
    add_fields(&call.target, arguments);
    deliver_values(arguments, &call);
}
