/* Multipart forms (RFC 7578). docs/architecture.md says why libmicrohttpd does not read them. */
#include "codec/in/fields.h"

#define BOUNDARY_MAX 70

/* Finds a header's parameter, as in `form-data; name="ids"`. Its quotes are optional. */
static bool find_parameter(struct span header, const char *wanted, struct span *value)
{
    struct span parameter, key;

    while (span_split(&header, ';', &parameter)) {
        if (!span_split(&parameter, '=', &key) || !parameter.at ||
            !span_is_any_case(span_trim(key), wanted))
            continue;
        *value = span_trim(parameter);
        if (value->length >= 2 && value->at[0] == '"')
            *value = (struct span){value->at + 1, value->length - 2};
        return true;
    }
    return false;
}

/* It is empty if there is none. */
static struct span header_of(struct span headers, const char *wanted)
{
    struct span line, key;

    while (span_split(&headers, '\n', &line)) {
        if (span_split(&line, ':', &key) && line.at && span_is_any_case(key, wanted))
            return span_trim(line);
    }
    return span_of("");
}

static bool add_part(struct fields *fields, struct span part)
{
    const char *blank_line = memmem(part.at, part.length, "\r\n\r\n", 4);
    const struct span headers = span_between(part.at, blank_line ? blank_line : part.at);
    const struct span disposition = header_of(headers, "Content-Disposition");
    struct span name, filename;

    if (!blank_line || !find_parameter(disposition, "name", &name))
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "each part of a multipart form needs a Content-Disposition with a name");

    /* The table reader needs a terminator, and the delimiter that it replaces has been found. */
    ((char *)part.at)[part.length] = '\0';

    struct span value = span_between(blank_line + 4, part.at + part.length);
    if (span_starts_with(value, "\xEF\xBB\xBF"))
        value = (struct span){value.at + 3, value.length - 3};

    const struct span text = span_trim(value);
    return fields_add_from_form(fields, name, value,
                                find_parameter(disposition, "filename", &filename) ||
                                    is_table_type(header_of(headers, "Content-Type")) ||
                                    memchr(text.at, '\n', text.length) ||
                                    memchr(text.at, '\r', text.length));
}

bool fields_parse_multipart(struct fields *fields, struct span body)
{
    char delimiter[4 + BOUNDARY_MAX] = "\r\n--";
    struct span boundary;

    if (!fields->media_type ||
        !find_parameter(span_of(fields->media_type), "boundary", &boundary) ||
        boundary.length == 0 || boundary.length > BOUNDARY_MAX ||
        body.length < 2 + boundary.length || memcmp(body.at + 2, boundary.at, boundary.length) != 0)
        return refuse(
            fields->problem, PROBLEM_MALFORMED_BODY, NULL,
            "the body starts like a multipart form, so its Content-Type must be "
            "multipart/form-data with that form's boundary, of up to 70 characters; leave "
            "the header to the library that made the form");
    memcpy(delimiter + 4, boundary.at, boundary.length);

    const char *at = body.at + 2 + boundary.length, *end = body.at + body.length;
    while (!span_starts_with(span_between(at, end), "--")) {
        const char *next = memmem(at, (size_t)(end - at), delimiter, 4 + boundary.length);
        if (!next)
            return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                          "a multipart form must end with its closing boundary");
        if (!add_part(fields, span_between(at, next)))
            return false;
        at = next + 4 + boundary.length;
    }
    return true;
}
