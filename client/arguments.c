#include "arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AT(member) offsetof(struct arguments, member)

static const struct option {
    const char *name, *placeholder; /* a switch has no placeholder */
    size_t offset;
    const char *help;
} options[] = {
    {"stream", "NAME", AT(stream), "draw from a stream, retrying safely if the reply is lost"},
    {"retry-key", "KEY", AT(retry_key), "name that draw, so that it can be fetched again"},
    {"output", "FILE", AT(output), "write a file, whole or not at all (also -o)"},
    {"format", "FORMAT", AT(format), "text, csv, json, npy or raw [by extension, else text]"},
    {"plot", NULL, AT(plot), "show a histogram in place of the values"},
    {"input", "FILE", AT(input), "arguments for a function: text, CSV or .npy"},
    {"column", "NAME|N", AT(column), "the column to read; two are given as A,B"},
    {"decimal", "point|comma", AT(decimal), "the input's decimal mark, where it is unclear"},
    {"url", "URL", AT(url), "the daemon, or unix:PATH [$RNGD_URL, else 127.0.0.1:7464]"},
    {"key-file", "FILE", AT(key_file), "holds the API key [$RNGD_KEY]"},
    {"cacert", "FILE", AT(cacert), "trust this certificate for HTTPS"},
    {"help", NULL, AT(help), "show this help, or a distribution's or function's"},
    {"version", NULL, AT(version), "show the version"},
};

static const struct option *find_option(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (same_name(name, options[i].name))
            return &options[i];
    return NULL;
}

/* NULL if the argument is a word. One dash starts a negative number. */
static char *option_name(char *argument)
{
    static char help[] = "help", output[] = "output";

    if (strncmp(argument, "--", 2) == 0)
        return argument + 2;
    if (strcmp(argument, "-h") == 0)
        return help;
    if (strcmp(argument, "-o") == 0)
        return output;
    if (argument[0] == '-' && argument[1] && !strchr("0123456789.,", argument[1]) &&
        strncasecmp(argument, "-inf", 4) != 0 && strcasecmp(argument, "-nan") != 0)
        die(EXIT_USAGE, "options take two dashes: -%s", argument);
    return NULL;
}

void arguments_parse(struct arguments *arguments, int argc, char **argv)
{
    *arguments = (struct arguments){.words = must(calloc((size_t)argc + 1, sizeof(char *))),
                                    .fields = must(calloc((size_t)argc + 1, sizeof(struct field)))};

    for (int i = 1; i < argc; i++) {
        char *name = option_name(argv[i]);
        if (!name)
            arguments->words[arguments->word_count++] = argv[i];
        if (!name || !*name)
            continue;

        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        const struct option *option = find_option(name);
        if (option && !option->placeholder)
            value = name;
        if (!value && (i + 1 == argc || strncmp(argv[i + 1], "--", 2) == 0))
            die(EXIT_USAGE, "--%s needs a value; see --help", name);
        if (!value)
            value = argv[++i];

        if (!option) {
            arguments->fields[arguments->field_count++] = (struct field){name, value};
            continue;
        }
        const char **slot = (const char **)((char *)arguments + option->offset);
        if (*slot && option->placeholder)
            die(EXIT_USAGE, "--%s is given twice", option->name);
        *slot = value;
    }
}

void arguments_free(struct arguments *arguments)
{
    free(arguments->words);
    free(arguments->fields);
}

const char *arguments_field(const struct arguments *arguments, const char *name)
{
    for (size_t i = 0; i < arguments->field_count; i++)
        if (same_name(arguments->fields[i].name, name))
            return arguments->fields[i].value;
    return NULL;
}

void arguments_print_options(void)
{
    for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
        int width =
            printf("  --%s %s", option->name, option->placeholder ? option->placeholder : "");
        printf("%*s%s\n", 25 - width, "", option->help);
    }
}
