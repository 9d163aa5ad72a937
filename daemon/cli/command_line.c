#include "cli/command_line.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cores.h"
#include "base/log.h"
#include "cli/config_file.h"
#include "cli/option_table.h"

#define CONFIG_BYTES_MAX 65536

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

        const struct option_row *row = option_find(name, "");
        if (!row)
            return false;
        const char *value = rest.at ? rest.at : row->kind == OPTION_SWITCH ? "yes" : argv[++i];
        if (!value || strncmp(value, "--", 2) == 0)
            return log_failure("--%s needs a value: %s", row->name, row->placeholder);
        if (!option_give(options, row, value, "--"))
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

static bool adds_key(const struct option_list *words)
{
    return words->count >= 2 && strcmp(words->at[0], "key") == 0 &&
           strcmp(words->at[1], "add") == 0;
}

static bool check_together(const struct options *options)
{
    if ((options->role.count || options->streams.count || options->expires.count) &&
        !adds_key(&options->words))
        return log_failure("--role, --streams and --expires go with `key add CLIENT`");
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
    *options = (struct options){.threads = cores_count()};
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
