/* The config file's lines, as people write them: name = value, name: value or --name value. */
#include "cli/config_file.h"

#include "base/log.h"
#include "cli/option_table.h"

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

    const struct option_row *row = option_find(name, where);
    if (!row)
        return false;
    if (row->command_line_only)
        return log_failure("%s%s belongs on the command line", where, row->name);
    if (earlier & option_bit(row))
        return true;
    if (options->given & option_bit(row) && row->kind != OPTION_LIST)
        return log_failure("%s%s is set twice", where, row->name);

    const char *value = clean_value(span_between(at, end));
    return option_give(options, row, row->kind == OPTION_SWITCH && !*value ? "yes" : value, where);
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
            earlier |= option_bit(row);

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
