#include "options.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/log.h"
#include "codec/names.h"
#include "option_table.h"

#define CONFIG_BYTES_MAX 65536

static const struct option_row *find_row(struct span name, const char *where)
{
    struct names names = {0};
    struct problem problem;
    size_t index;

    while (names_add(&names, option_rows[names.count].name))
        continue;
    if (names_choose(&names, name, "option", PROBLEM_UNKNOWN_FIELD, &index, &problem))
        return &option_rows[index];
    log_line(LOG_ERR, "%s%s", where, problem.detail);
    return NULL;
}

static uint32_t bit_of(const struct option_row *row)
{
    return UINT32_C(1) << (row - option_rows);
}

static bool set(struct options *options, const struct option_row *row, const char *value,
                const char *where)
{
    const char *reason = option_set(options, row, value);

    options->given |= bit_of(row);
    return !reason || log_failure("%s%s: \"%s\" %s", where, row->name, value, reason);
}

static bool parse_arguments(struct options *options, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct span rest = span_of(strcmp(argv[i], "-h") == 0 ? "--help" : argv[i]), name;

        if (rest.at[0] != '-') {
            if (options->words.count < OPTION_LIST_MAX)
                options->words.at[options->words.count++] = argv[i];
            continue;
        }
        rest = span_of(rest.at + strspn(rest.at, "-"));
        span_split(&rest, '=', &name);

        const struct option_row *row = find_row(name, "");
        if (!row)
            return false;
        const char *value = rest.at ? rest.at : row->kind == OPTION_SWITCH ? "yes" : argv[++i];
        if (!value || strncmp(value, "--", 2) == 0)
            return log_failure("--%s needs a value: %s", row->name, row->placeholder);
        if (!set(options, row, value, "--"))
            return false;
    }
    return true;
}

/* Drops a comment, blanks and a pair of quotes, and terminates what is left. */
static const char *clean_value(struct span value)
{
    value = span_trim(value);

    bool quoted = value.length >= 2 && (value.at[0] == '"' || value.at[0] == '\'');
    const char *close = quoted ? memchr(value.at + 1, value.at[0], value.length - 1) : NULL;
    if (close) {
        value = span_between(value.at + 1, close);
    } else {
        for (size_t i = 1; i < value.length; i++)
            if (value.at[i] == '#' && is_blank(value.at[i - 1]))
                value = span_trim((struct span){value.at, i});
    }
    ((char *)value.at)[value.length] = '\0';
    return value.at;
}

static bool parse_line(struct options *options, struct span line, uint32_t earlier,
                       const char *where)
{
    const char *end = line.at + line.length, *at = line.at;

    if (memchr(line.at, '\0', line.length))
        return log_failure("%sthe file is not UTF-8 text", where);
    while (at < end && *at == '-')
        at++;

    struct span name = {at, 0};
    while (at < end && !is_blank(*at) && *at != '=' && *at != ':')
        at++;
    name.length = (size_t)(at - name.at);
    at = skip_blanks(at, end);
    at += at < end && (*at == '=' || *at == ':');

    const struct option_row *row = find_row(name, where);
    if (!row)
        return false;
    if (row->command_line_only)
        return log_failure("%s%s belongs on the command line", where, row->name);
    if (earlier & bit_of(row))
        return true;
    if (options->given & bit_of(row) && row->kind != OPTION_LIST)
        return log_failure("%s%s is set twice", where, row->name);

    const char *value = clean_value(span_between(at, end));
    return set(options, row, row->kind == OPTION_SWITCH && !*value ? "yes" : value, where);
}

bool options_parse_config(struct options *options, const char *path, char *text, size_t length)
{
    struct span rest = {text, length}, line;
    uint32_t earlier = options->given;
    char where[320];

    /* Naming either store on the command line overrides both. */
    for (const struct option_row *row = option_rows; row->name; row++)
        if ((options->state_dir || options->store) &&
            (strcmp(row->name, "state-dir") == 0 || strcmp(row->name, "store") == 0))
            earlier |= bit_of(row);

    if (span_starts_with(rest, "\xEF\xBB\xBF"))
        rest = (struct span){text + 3, length - 3};
    for (size_t number = 1; span_split(&rest, '\n', &line); number++) {
        line = span_trim(line);
        snprintf(where, sizeof where, "%.280s, line %zu: ", path, number);
        if (line.length > 0 && line.at[0] != '#' && !parse_line(options, line, earlier, where))
            return false;
    }
    return true;
}

static char *allocate(struct options *options, size_t size)
{
    struct problem problem;
    char *bytes = arena_alloc(&options->strings, size, &problem);

    if (!bytes)
        log_line(LOG_ERR, "%s", problem.detail);
    return bytes;
}

static bool load_config(struct options *options)
{
    const char *path = options->config ? options->config : DEFAULT_CONFIG;
    FILE *file = fopen(path, "re");

    if (!file)
        return (!options->config && errno == ENOENT) || log_failure("cannot read %s: %m", path);

    char *text = allocate(options, CONFIG_BYTES_MAX + 1);
    size_t length = text ? fread(text, 1, CONFIG_BYTES_MAX + 1, file) : 0;
    bool read = text && (!ferror(file) || log_failure("cannot read %s: %m", path));
    fclose(file);
    if (length > CONFIG_BYTES_MAX)
        return log_failure("%s is over 64 KiB, too large for a config file", path);
    return read && options_parse_config(options, path, text, length);
}

static bool choose_state_dir(struct options *options)
{
    const char *systemd = getenv("STATE_DIRECTORY"), *xdg = getenv("XDG_STATE_HOME");
    const char *base = getenv("HOME"), *suffix = "/.local/state/rngd-server";

    if (systemd && *systemd) {
        base = systemd;
        suffix = "";
    } else if (geteuid() == 0) {
        base = "/var/lib";
        suffix = "/rngd-server";
    } else if (xdg && *xdg == '/') {
        base = xdg;
        suffix = "/rngd-server";
    } else if (!base || !*base) {
        return log_failure("HOME is not set, so give --state-dir");
    }

    size_t size = strlen(base) + strlen(suffix) + 1;
    char *path = allocate(options, size);
    if (path)
        snprintf(path, size, "%s%s", base, suffix);
    options->state_dir = path;
    return path != NULL;
}

static bool check_together(const struct options *options)
{
    if (options->state_dir && options->store)
        return log_failure("give --state-dir or --store, not both");
    if (!options->tls_cert != !options->tls_key)
        return log_failure("--tls-cert and --tls-key go together");
    for (size_t i = 0; i < options->cors_origins.count; i++) {
        const char *origin = options->cors_origins.at[i], *host = strstr(origin, "://");
        const char *path = host ? strchr(host + 3, '/') : NULL;
        if (strcmp(origin, "*") != 0 && (!host || (path && path[1])))
            return log_failure("--cors-origin: \"%s\" must be a scheme and host with no path, such "
                               "as https://app.example.org",
                               origin);
    }
    return true;
}

bool options_load(struct options *options, int argc, char **argv)
{
    cpu_set_t cores;

    *options = (struct options){.threads = 1};
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        options->threads = (uint64_t)CPU_COUNT(&cores);
    for (const struct option_row *row = option_rows; row->name; row++)
        if (row->fallback)
            option_set(options, row, row->fallback);

    if (!parse_arguments(options, argc, argv))
        return false;
    if (options->help || options->version)
        return true;
    return load_config(options) && check_together(options) &&
           (options->state_dir || options->store || choose_state_dir(options));
}

void options_free(struct options *options)
{
    arena_release(&options->strings);
}
