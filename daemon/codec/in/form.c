/* Queries, URL-encoded forms and multipart forms. */
#include <ctype.h>

#include "codec/in/fields.h"

struct span percent_decode(char *text, size_t length)
{
    char *out = memchr(text, '%', length);
    const char *end = text + length;

    if (!out)
        return (struct span){text, length};
    for (const char *in = out; in < end; in++) {
        if (*in == '%' && end - in > 2 && isxdigit((unsigned char)in[1]) &&
            isxdigit((unsigned char)in[2])) {
            *out++ = (char)(hex_value(in[1]) << 4 | hex_value(in[2]));
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    return span_between(text, out);
}

static bool follows_exponent_mark(const char *text, size_t i)
{
    return i >= 2 && (text[i - 1] | 0x20) == 'e' && (is_digit(text[i - 2]) || text[i - 2] == '.');
}

/* PHP and axios name a list's elements "x[]". */
static struct span plain_name(struct span name)
{
    if (name.length > 2 && memcmp(name.at + name.length - 2, "[]", 2) == 0)
        name.length -= 2;
    return span_trim(name);
}

static bool is_free_text(struct span name)
{
    return name_matches(name, "label") || name_matches(name, "note") || name_matches(name, "salt");
}

/* Brackets may be a text's own, or NumPy's around a slice. */
static bool is_one_text(struct span name, struct span value)
{
    return is_free_text(name) ||
           (name_matches(name, "slice") && !memchr(value.at, '"', value.length));
}

static bool holds_numbers(struct span name)
{
    return !is_free_text(plain_name(name)) && !name_matches(plain_name(name), "ids");
}

/* A plus stands for a space, except in an exponent: R sends 1e+05 without escaping it. */
static struct span decode(struct span encoded, struct span name)
{
    char *text = (char *)encoded.at;

    for (size_t i = 0; i < encoded.length; i++)
        if (text[i] == '+' && !(follows_exponent_mark(text, i) && holds_numbers(name)))
            text[i] = ' ';
    return percent_decode(text, encoded.length);
}

static bool add_value(struct fields *fields, struct span name, struct span value)
{
    struct span trimmed = span_trim(value);

    name = plain_name(name);
    if (span_starts_with(trimmed, "[") && !is_one_text(name, trimmed))
        return fields_add(fields, name, FIELD_JSON_ARRAY, trimmed);
    return fields_add(fields, name, FIELD_COMMA_LIST, value);
}

bool fields_parse_form(struct fields *fields, char *text, size_t length)
{
    struct span rest = {text, length}, pair;

    while (span_split(&rest, '&', &pair)) {
        struct span name;
        if (span_trim(pair).length == 0 || !span_split(&pair, '=', &name))
            continue;
        name = decode(name, span_of(""));
        if (!add_value(fields, name, pair.at ? decode(pair, name) : span_of("")))
            return false;
    }
    return true;
}

/* Finds name="..." or name=... in a part's headers. */
static bool find_part_name(struct span headers, struct span *name)
{
    struct span line, parameter, key;

    while (span_split(&headers, '\n', &line)) {
        if (!span_split(&line, ':', &key) || !span_is_any_case(key, "Content-Disposition"))
            continue;
        while (span_split(&line, ';', &parameter)) {
            if (!span_split(&parameter, '=', &key) || !parameter.at ||
                !span_is_any_case(span_trim(key), "name"))
                continue;
            *name = span_trim(parameter);
            if (name->length >= 2 && name->at[0] == '"')
                *name = (struct span){name->at + 1, name->length - 2};
            return true;
        }
    }
    return false;
}

static bool add_part(struct fields *fields, struct span part)
{
    const char *blank_line = memmem(part.at, part.length, "\r\n\r\n", 4);
    struct span name;

    if (!blank_line || !find_part_name(span_between(part.at, blank_line), &name))
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "each part of a multipart form needs a Content-Disposition with a name");

    /* A part may be a file, saved with a byte-order mark. */
    const struct span value = span_between(blank_line + 4, part.at + part.length);
    const size_t mark = span_starts_with(value, "\xEF\xBB\xBF") ? 3 : 0;
    return add_value(fields, name, (struct span){value.at + mark, value.length - mark});
}

bool fields_parse_multipart(struct fields *fields, struct span body)
{
    const char *end = body.at + body.length;
    const char *at = memmem(body.at, body.length, "\r\n", 2);
    char delimiter[80] = "\r\n"; /* a boundary has at most 70 characters */

    if (at && (size_t)(at - body.at) <= sizeof delimiter - 2) {
        size_t length = 2 + (size_t)(at - body.at);
        memcpy(delimiter + 2, body.at, length - 2);

        /* A form with no fields is its closing line alone. */
        if (skip_blanks(at, end) == end && memcmp(at - 2, "--", 2) == 0)
            return true;
        for (const char *next; (next = memmem(at, (size_t)(end - at), delimiter, length));) {
            if (!add_part(fields, span_between(at, next)))
                return false;
            at = next + length;
            if (span_starts_with(span_between(at, end), "--"))
                return true;
        }
    }
    return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                  "the body starts like a multipart form, but its closing boundary is missing");
}
