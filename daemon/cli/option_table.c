#include "cli/option_table.h"

#include <inttypes.h>

#include "base/log.h"
#include "base/names.h"
#include "codec/number/number_read.h"

#define AT(member) offsetof(struct options, member)
#define NO_LIMIT ((uint64_t)INT64_MAX)

const struct option_row option_rows[] = {
    {"listen", "HOST:PORT|unix:PATH", OPTION_LIST, AT(listen),
     .help = "where to listen; may be repeated [" DEFAULT_LISTEN "]"},
    {"state-dir", "DIR", OPTION_TEXT, AT(state_dir), .help = "the folder for streams and keys"},
    {"store", "postgresql://...", OPTION_TEXT, AT(store), .help = "keep them in PostgreSQL"},
    {"threads", "N", OPTION_COUNT, AT(threads), "HTTP threads [one a core]", .least = 1,
     .most = 1024},
    {"auth", "none|key", OPTION_AUTH, AT(auth),
     .help = "[key once one exists, from afar, or for a seal]"},
    {"tls-cert", "FILE", OPTION_TEXT, AT(tls_cert), .help = "serve HTTPS with this PEM chain"},
    {"tls-key", "FILE", OPTION_TEXT, AT(tls_key), .help = "and this key; SIGHUP reloads both"},
    {"cors-origin", "ORIGIN", OPTION_LIST, AT(cors_origins),
     .help = "let that site's pages call; may be repeated"},
    {"allow-host", "NAME", OPTION_LIST, AT(allowed_hosts),
     .help = "a Host for keyless calls; may be repeated"},
    {"max-count", "N", OPTION_COUNT, AT(max_count), "values in a request", "1e10", .least = 1,
     .most = NO_LIMIT},
    {"max-body", "BYTES", OPTION_BYTES, AT(max_body), "size of a request's body", "64MiB",
     .most = UINT64_C(1) << 40},
    {"max-streams", "N", OPTION_COUNT, AT(max_streams), "streams for each client", "1e6",
     .most = NO_LIMIT},
    {"max-retry-keys", "N", OPTION_COUNT, AT(max_retry_keys), "live retry keys for each client",
     "1e6", .most = NO_LIMIT},
    {"max-log", "BYTES", OPTION_BYTES, AT(max_log), "sealed streams' records for each client",
     "16GiB", .most = NO_LIMIT},
    {"max-connections", "N", OPTION_COUNT, AT(max_connections), "open connections", "4096",
     .least = 1, .most = 1000000},
    {"max-memory", "BYTES", OPTION_BYTES, AT(max_memory), "for all requests in flight", "1GiB",
     .least = 1 << 20, .most = SIZE_MAX / 4},
    {"rate-limit", "PER_SECOND", OPTION_RATE, AT(rate_limit),
     .help = "requests from each client [no limit]"},
    {"timeout", "SECONDS", OPTION_COUNT, AT(timeout), "for idle, slow and stalled connections",
     "60", .least = 1, .most = 86400},
    {"drain-timeout", "SECONDS", OPTION_COUNT, AT(drain_timeout),
     "for replies to finish after SIGTERM", "20", .most = 86400},
    {"access-log", NULL, OPTION_SWITCH, AT(access_log), .help = "log every request"},
    {"config", "FILE", OPTION_TEXT, AT(config), "read options from \"name = value\" lines",
     .command_line_only = true},
    {"accept-rewind", NULL, OPTION_SWITCH, AT(accept_rewind),
     "for restore: streams may repeat values", .command_line_only = true},
    {"role", "read|draw|admin", OPTION_LIST, AT(role), "for key add: what it may do [admin]",
     .command_line_only = true},
    {"streams", "PREFIX", OPTION_LIST, AT(streams), "for key add: only streams that begin so",
     .command_line_only = true},
    {"expires", "WHEN", OPTION_LIST, AT(expires), "for key add: a date, or an RFC 3339 time",
     .command_line_only = true},
    {"help", NULL, OPTION_SWITCH, AT(help), "show this help", .command_line_only = true},
    {"version", NULL, OPTION_SWITCH, AT(version), "show the version", .command_line_only = true},
    {0},
};

static const char *set_switch(bool *on, struct span value)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};

    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (span_is_any_case(value, words[i])) {
            *on = i % 2;
            return NULL;
        }
    }
    return "must be yes or no";
}

/* Takes K, M, G or T off the end, with or without "B" or "iB", and returns the power of two. */
static unsigned take_unit(struct span *value)
{
    static const char letters[] = "kmgt";
    size_t digits = strcspn(value->at, "kKmMgGtT");

    if (digits >= value->length)
        return 0;

    struct span rest = {value->at + digits + 1, value->length - digits - 1};
    if (rest.length && !span_is_any_case(rest, "B") && !span_is_any_case(rest, "iB"))
        return 0;
    unsigned shift = 10 * (unsigned)(strchr(letters, value->at[digits] | 0x20) - letters + 1);
    *value = span_trim((struct span){value->at, digits});
    return shift;
}

static const char *set_number(uint64_t *number, const struct option_row *row, struct span value)
{
    static char range[80];
    unsigned shift = row->kind == OPTION_BYTES ? take_unit(&value) : 0;
    const char *reason = read_unsigned(value, number);

    if (reason)
        return reason;
    if (*number > row->most >> shift || *number << shift < row->least) {
        snprintf(range, sizeof range, "must be from %" PRIu64 " to %" PRIu64, row->least,
                 row->most);
        return range;
    }
    *number <<= shift;
    return NULL;
}

const char *option_set(struct options *options, const struct option_row *row, const char *value)
{
    void *member = (char *)options + row->offset;
    struct option_list *list = member;
    struct span text = span_of(value);

    if (text.length == 0)
        return "is empty";
    switch (row->kind) {
    case OPTION_SWITCH:
        return set_switch(member, text);
    case OPTION_TEXT:
        *(const char **)member = value;
        return NULL;
    case OPTION_LIST:
        if (list->count == OPTION_LIST_MAX)
            return "is one too many: there may be 32";
        list->at[list->count++] = value;
        return NULL;
    case OPTION_AUTH:
        options->auth = span_is_any_case(text, "none") ? AUTH_NONE : AUTH_KEY;
        return options->auth == AUTH_NONE || span_is_any_case(text, "key") ? NULL
                                                                           : "must be none or key";
    case OPTION_RATE:
        if (read_real(text, member) || !(*(double *)member >= 0 && *(double *)member <= 1e9))
            return "must be a number from 0 (no limit) to 1e9";
        return NULL;
    default:
        return set_number(member, row, text);
    }
}

const struct option_row *option_find(struct span name, const char *where)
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

bool option_give(struct options *options, const struct option_row *row, const char *value,
                 const char *where)
{
    const char *reason = option_set(options, row, value);

    options->given |= option_bit(row);
    return !reason || log_failure("%s%s: \"%s\" %s", where, row->name, value, reason);
}

void options_print_help(FILE *out)
{
    fputs("Usage: rngd-server [OPTION]...\n"
          "       rngd-server key add CLIENT | key list | key revoke ID\n"
          "       rngd-server backup FILE | restore FILE --accept-rewind\n\n"
          "Serves reproducible random numbers and special functions over HTTP.\n\n",
          out);
    for (const struct option_row *row = option_rows; row->name; row++) {
        int width = fprintf(out, "  --%s %s", row->name, row->placeholder ? row->placeholder : "");
        fprintf(out, "%*s%s", 32 - width, "", row->help);
        if (row->fallback)
            fprintf(out, " [%s]", row->fallback);
        fputc('\n', out);
    }
    fputs("\nThe state folder is $STATE_DIRECTORY, else /var/lib/rngd-server for root, else\n"
          "$XDG_STATE_HOME/rngd-server. The config file is " DEFAULT_CONFIG ".\n"
          "See rngd-server(8).\n",
          out);
}
