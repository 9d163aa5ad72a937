/*
 * Splits a JSON object into fields. Numbers and arrays are lifted out as text, because jansson is
 * slow on bulk numbers and refuses 64-bit seeds and Python's bare Infinity. It decodes the strings.
 */
#include <errno.h>
#include <jansson.h>

#include "codec/in/fields.h"

struct parser {
    struct fields *fields;
    char *start, *at, *end; /* *end is NUL */
};

static bool expected(const struct parser *parser, const char *what)
{
    size_t line = 1;
    const char *line_start = parser->start;

    if (parser->at == parser->end)
        return refuse(parser->fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "the JSON body is cut short: it ends where there should be %s", what);
    for (const char *at = parser->start; at < parser->at; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    return refuse(parser->fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                  "the JSON body has `%.16s` at line %zu, column %td, where there should be %s",
                  parser->at, line, parser->at - line_start + 1, what);
}

/* Skips blanks, and returns the next character without taking it. */
static char peek(struct parser *parser)
{
    parser->at = (char *)skip_blanks(parser->at, parser->end);
    return *parser->at;
}

static bool take(struct parser *parser, char c)
{
    bool found = peek(parser) == c;
    parser->at += found;
    return found;
}

static bool skip_string(struct parser *parser)
{
    for (parser->at++;; parser->at += 2) {
        parser->at += strcspn(parser->at, "\"\\");
        if (*parser->at != '\\' || !parser->at[1])
            break;
    }
    if (*parser->at != '"')
        return expected(parser, "a closing quote");
    parser->at++;
    return true;
}

bool take_json_string(const char **at, const char *end, struct span *string)
{
    const char *start = *at + 1, *quote = start;

    while (quote < end && *quote != '"')
        quote += *quote == '\\' && quote + 1 < end ? 2 : 1;
    if (quote == end)
        return false;
    *string = span_between(start, quote);
    *at = quote + 1;
    return true;
}

bool unescape_json(struct span *string, char *out)
{
    json_t *decoded = NULL;

    errno = 0; /* jansson reports a failed allocation here as bad syntax */
    if (string->length <= ESCAPED_STRING_MAX)
        decoded =
            json_loadb(string->at - 1, string->length + 2, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!decoded)
        return false;
    *string = (struct span){out, json_string_length(decoded)};
    memcpy(out, json_string_value(decoded), string->length);
    json_decref(decoded);
    return true;
}

static bool read_string(struct parser *parser, struct span *string)
{
    char *quote = parser->at;

    if (!skip_string(parser))
        return false;
    *string = span_between(quote + 1, parser->at - 1);
    if (!memchr(string->at, '\\', string->length) || unescape_json(string, quote + 1))
        return true;
    if (errno == ENOMEM)
        return refuse_no_memory(parser->fields->problem);
    parser->at = quote;
    return expected(parser, "a short string in UTF-8 with valid escapes");
}

/* Only finds the end: field_value.c checks what is inside. */
static bool skip_array(struct parser *parser)
{
    size_t depth = 0;

    do {
        parser->at += strcspn(parser->at, "[]\"");
        if (*parser->at == '"') {
            if (!skip_string(parser))
                return false;
        } else if (*parser->at == '[') {
            depth++;
            parser->at++;
        } else if (*parser->at == ']') {
            depth--;
            parser->at++;
        } else {
            return expected(parser, "a closing ]");
        }
    } while (depth > 0);
    return true;
}

static bool add_member(struct fields *fields, struct span name, enum field_syntax syntax,
                       struct span value)
{
    return fields_add(fields, name, (struct field){.syntax = syntax, .value = value});
}

static bool read_value(struct parser *parser, struct span name)
{
    struct fields *fields = parser->fields;
    char first = peek(parser);
    const char *start = parser->at;
    struct span string;

    if (first == '"')
        return read_string(parser, &string) && add_member(fields, name, FIELD_JSON_STRING, string);
    if (first == '[')
        return skip_array(parser) &&
               add_member(fields, name, FIELD_JSON_ARRAY, span_between(start, parser->at));
    if (first == '{') {
        char param[48];
        struct text text = TEXT_OVER(param);
        text_add_span(&text, name);
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, param,
                      "%s is an object, but a field is a number, a string or an array; the fields "
                      "of a state or of params go at the top level",
                      param);
    }

    parser->at += strcspn(parser->at, ",:}]\"' \t\r\n");
    if (parser->at == start)
        return expected(parser, "a value (strings take double quotes)");
    return add_member(fields, name, FIELD_JSON_TOKEN, span_between(start, parser->at));
}

static bool read_member(struct parser *parser)
{
    struct span name;
    char first = peek(parser);

    if (is_digit(first))
        return expected(parser, "a name: a number has no thousands separator or decimal comma");
    if (first == '}')
        return expected(parser, "a name: no comma follows the last field");
    if (first != '"')
        return expected(parser, "a name in double quotes (did a shell remove them?)");
    if (!read_string(parser, &name))
        return false;
    if (!take(parser, ':'))
        return expected(parser, "a colon");
    return read_value(parser, name);
}

bool fields_parse_json(struct fields *fields, char *text, size_t length)
{
    struct parser parser = {fields, text, text, text + length};

    if (!take(&parser, '{'))
        return expected(&parser, "an object, such as {\"count\": 5}");
    if (!take(&parser, '}')) {
        do {
            if (!read_member(&parser))
                return false;
        } while (take(&parser, ','));
        if (!take(&parser, '}'))
            return expected(&parser, "a comma or a closing }");
    }
    peek(&parser);
    return parser.at == parser.end || expected(&parser, "nothing more");
}
