#include "help.h"

#include "arguments.h"

const json_t *catalogue_find(const char *path, const char *list, const char *name)
{
    json_t *catalogue = http_get(path), *entry;
    size_t index;

    json_array_foreach (json_object_get(catalogue, list), index, entry)
        if (same_name(string_at(entry, "name"), name))
            return entry;
    return NULL;
}

static const char usage[] =
    "Usage: rngd-client DISTRIBUTION [--FIELD VALUE]... [OPTION]...\n"
    "       rngd-client special FUNCTION [VALUE]... [--ARGUMENT VALUE] [OPTION]...\n"
    "       rngd-client stream create NAME [--FIELD VALUE]... | show NAME | list\n"
    "                          | seek NAME POSITION | reserve NAME WORDS | delete NAME\n"
    "       rngd-client stream create NAME --sealed | reveal NAME | export NAME [-o FILE]\n\n"
    "  rngd-client normal --count 5 --seed 42\n"
    "  rngd-client permutation --like numpy --seed 42 --n 10\n"
    "  rngd-client stream create sim --seed 7\n"
    "  rngd-client normal --stream sim --count 1e6 --output draws.npy\n"
    "  rngd-client bernoulli --p 0.5 --seed 1 --label trial --ids @users.csv --show-ids\n"
    "  rngd-client special erfinv 0.5 -0.9\n\n"
    "Fields of any draw: --count or --shape, --slice, --dtype, --method, and the\n"
    "distribution's own. Fields of a state: --seed, --engine, --subsequence, --position,\n"
    "--dimensions. A draw without a stream also takes --like, --skip, --label and --ids. A\n"
    "draw from a sealed stream takes --note, and its first --salt. A value of @FILE is read\n"
    "from a table, .npy or JSON.\n\nOptions:";

/* Says why if it cannot. */
static bool print_list(const char *title, const char *path, const char *key)
{
    json_t *catalogue = http_get(path), *entry;
    size_t index;

    if (!catalogue) {
        printf("\nThe daemon lists the %s, but %s.\n", key, http_failure);
        return false;
    }
    printf("\n%s:\n", title);
    json_array_foreach (json_object_get(catalogue, key), index, entry)
        printf("  %-22s %s\n", string_at(entry, "name"), string_at(entry, "summary"));
    return true;
}

static void print_choices(const char *name, const json_t *choices)
{
    json_t *choice;
    size_t index;

    printf("  --%-13s", name);
    json_array_foreach (choices, index, choice)
        printf("%s%s%s", index ? ", " : "", json_string_value(choice), index ? "" : " (default)");
    putchar('\n');
}

static void print_distribution(const json_t *distribution)
{
    json_t *param;
    size_t index;

    printf("Usage: rngd-client %s [--FIELD VALUE]... [OPTION]...\n\n%s\n\n",
           string_at(distribution, "name"), string_at(distribution, "summary"));
    json_array_foreach (json_object_get(distribution, "params"), index, param) {
        const json_t *fallback = json_object_get(param, "default");
        const char *array = string_at(param, "array");
        const char *form = same_name(array, "matrix")
                               ? "rows such as [[2,1],[1,3]] or @FILE, each element "
                           : same_name(array, "list") ? "a list such as 1,2,5 or @FILE, each "
                                                      : "";
        printf("  --%-13s%s\n%17s%s%s", string_at(param, "name"), string_at(param, "summary"), "",
               form, string_at(param, "domain"));
        if (json_is_number(fallback))
            printf(" [%g]", json_number_value(fallback));
        if (json_is_string(fallback))
            printf(" [%s]", json_string_value(fallback));
        puts(json_is_true(json_object_get(param, "required")) ? " (required)" : "");
    }
    print_choices("method", json_object_get(distribution, "methods"));
    print_choices("dtype", json_object_get(distribution, "dtypes"));
    if (json_is_true(json_object_get(distribution, "vectors")))
        puts("\nEach value is a row. --count, --shape and --skip count whole rows.");
    puts("\n`rngd-client --help` gives the fields and options of every draw.");
}

static void print_function(const json_t *function)
{
    json_t *argument;
    size_t index;

    printf("Usage: rngd-client special %s", string_at(function, "name"));
    json_array_foreach (json_object_get(function, "arguments"), index, argument)
        printf(" [--%s VALUE]", string_at(argument, "name"));
    printf(" [VALUE]...\n\n%s\nDomain: %s\n\n", string_at(function, "summary"),
           string_at(function, "domain"));
    puts("The values, --input FILE or standard input supply what the options leave out.");
}

void command_help(void)
{
    bool is_special = words[0] && same_name(words[0], "special");
    const char *name = words[is_special], *list = is_special ? "functions" : "distributions";
    const char *path = is_special ? "/v1/special" : "/v1/distributions";
    const json_t *entry = name ? catalogue_find(path, list, name) : NULL;
    if (entry) {
        (is_special ? print_function : print_distribution)(entry);
        return;
    }
    puts(usage);
    arguments_print_options();
    if (is_special)
        print_list("Functions", path, list);
    else if (print_list("Distributions (each has its own --help)", path, list) &&
             print_list("Engines", "/v1/engines", "engines"))
        print_list("Libraries, for --like", "/v1/engines", "likes");
}
