/* Works out what kind of body a client sent. */
#include "codec/in/fields.h"
#include "codec/in/npy.h"

/* Whatever its label. A table's title may hold = or begin with --, so one mark is not enough. */
static bool holds_fields(struct span text)
{
    if (span_starts_with(text, "--"))
        return strcasestr(text.at, "\nContent-Disposition:");
    return *text.at == '{' ||
           (memchr(text.at, '=', text.length) && strcspn(text.at, "\r\n") >= text.length);
}

bool fields_parse_body(struct fields *fields, char *body, size_t length)
{
    fields->in_body = true;
    if (npy_has_magic((struct span){body, length})) {
        fields->npy = (struct span){body, length};
        return true;
    }

    const char *fault = decode_text(&body, &length, fields_allocator(fields));
    if (fields->problem->code)
        return false;
    if (fault)
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL, "the body %s", fault);

    struct span text = span_trim((struct span){body, length});
    if (text.length == 0)
        return true;
    if (fields->media_type && is_table_type(span_of(fields->media_type)) && !holds_fields(text)) {
        fields->table = (struct span){body, length};
        return true;
    }
    if (span_starts_with(text, "--"))
        return fields_parse_multipart(fields, text);
    if (*text.at == '{' || *text.at == '[')
        return fields_parse_json(fields, body, length);
    if (*text.at == '\'' || *text.at == '"')
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "the body starts with a quote: a shell kept the outer quotes (cmd.exe "
                      "does), or the JSON was encoded twice. Send it from a file, or as count=5");
    if (!memchr(text.at, '=', text.length) || (unsigned char)*text.at < ' ')
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "the body starts with `%.16s`, and is not a JSON object, a form such as "
                      "count=5&seed=1, or a .npy file; a table needs Content-Type: text/csv",
                      text.at);
    return fields_parse_form(fields, body, length);
}
