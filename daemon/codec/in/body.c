/* Works out what kind of body a client sent. */
#include <iconv.h>

#include "codec/in/fields.h"
#include "codec/in/npy.h"

/* PowerShell writes UTF-16. Without a byte-order mark, the ASCII first character gives it away. */
static const char *utf16_encoding(const char *body, size_t length)
{
    struct span start = {body, length};

    if (length < 2)
        return NULL;
    if (span_starts_with(start, "\xFF\xFE") || (body[0] && !body[1]))
        return "UTF-16LE";
    if (span_starts_with(start, "\xFE\xFF") || (!body[0] && body[1]))
        return "UTF-16BE";
    return NULL;
}

static bool to_utf8(struct fields *fields, const char *encoding, char **body, size_t *length)
{
    size_t in_left = *length, out_left = *length / 2 * 3;
    char *converted = arena_alloc(fields->arena, out_left + 1, fields->problem);
    char *in = *body, *out = converted;
    if (!converted)
        return false;

    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return refuse_no_memory(fields->problem);
    size_t result = iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (result == (size_t)-1)
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "the body starts like %s, but is not valid at byte %td; send UTF-8", encoding,
                      in - *body);
    *out = '\0';
    *body = converted;
    *length = (size_t)(out - converted);
    return true;
}

bool fields_parse_body(struct fields *fields, char *body, size_t length)
{
    fields->in_body = true;
    if (npy_has_magic((struct span){body, length})) {
        fields->npy = (struct span){body, length};
        return true;
    }

    const char *encoding = utf16_encoding(body, length);
    if (encoding && !to_utf8(fields, encoding, &body, &length))
        return false;
    if (span_starts_with((struct span){body, length}, "\xEF\xBB\xBF")) {
        body += 3;
        length -= 3;
    }

    struct span text = span_between(skip_blanks(body, body + length), body + length);
    if (text.length == 0)
        return true;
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
                      "count=5&seed=1, or a .npy file",
                      text.at);
    return fields_parse_form(fields, body, length);
}
