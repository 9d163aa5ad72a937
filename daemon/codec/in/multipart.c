/* Multipart forms, which libmicrohttpd reads. */
#include <microhttpd.h>

#include "codec/in/fields.h"

#define FORM_TYPE "multipart/form-data"
#define BOUNDARY_MAX 70

/* It holds one line of a part's headers. More is slower, as the reader moves it at every line. */
#define READER_BYTES 4096

/* Each part's value is written over the bytes of the body that have been read. */
struct parts {
    struct fields *fields;
    char *out;
    char name[64];
    struct span value;
    bool is_upload;
};

static bool add_last_part(struct parts *parts)
{
    struct span value = parts->value;

    if (!value.at)
        return true;
    *parts->out++ = '\0';
    if (span_starts_with(value, "\xEF\xBB\xBF"))
        value = (struct span){value.at + 3, value.length - 3};

    const struct span text = span_trim(value);
    return fields_add_from_form(parts->fields, span_of(parts->name), value,
                                parts->is_upload || memchr(text.at, '\n', text.length) ||
                                    memchr(text.at, '\r', text.length));
}

static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *filename, const char *type, const char *encoding,
                                  const char *piece, uint64_t offset, size_t length)
{
    struct parts *parts = context;

    (void)kind, (void)encoding;
    if (!name)
        return MHD_NO;
    if (offset == 0) {
        if (!add_last_part(parts))
            return MHD_NO;
        COPY_STRING(parts->name, name);
        parts->value = (struct span){parts->out, 0};
        parts->is_upload = filename || is_table_type(type);
    }
    parts->out = mempcpy(parts->out, piece, length);
    parts->value.length += length;
    return MHD_YES;
}

/*
 * libmicrohttpd reads the header for itself. It takes no bare boundary of one character, and takes
 * any parameter after the boundary for part of it, so such a header is spelt again where it lies.
 */
static bool respell_type(char *type, struct span boundary)
{
    char plain[128];
    const int length = snprintf(plain, sizeof plain, FORM_TYPE "boundary=\"%.*s\"",
                                (int)boundary.length, boundary.at);

    if ((size_t)length >= sizeof plain || (size_t)length > strlen(type))
        return false;
    memcpy(type, plain, (size_t)length + 1);
    return true;
}

/* libmicrohttpd would pass over a body that lacks the boundary, and call the form empty. */
static bool check_boundary(struct span body, const char *type)
{
    const char *key = type ? strstr(type, "boundary=") : NULL;
    if (!key || strncasecmp(type, FORM_TYPE, strlen(FORM_TYPE)) != 0)
        return false;

    const char *value = key + strlen("boundary=");
    const bool is_quoted = *value == '"';
    const struct span boundary = {value + is_quoted,
                                  strcspn(value + is_quoted, is_quoted ? "\"" : "; ")};
    const bool is_plain =
        strlen(value) == boundary.length + (is_quoted ? 2 : 0) && strlen(value) > 1;

    return boundary.length > 0 && boundary.length <= BOUNDARY_MAX &&
           strncmp(body.at + 2, boundary.at, boundary.length) == 0 &&
           (is_plain || respell_type((char *)type, boundary));
}

bool fields_parse_multipart(struct fields *fields, struct span body)
{
    struct parts parts = {.fields = fields, .out = (char *)body.at};

    if (!fields->connection || !check_boundary(body, fields->media_type))
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "the body starts like a multipart form, so its Content-Type must be "
                      "multipart/form-data with that form's boundary, of 2 to 70 characters; leave "
                      "the header to the library that made the form");

    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(fields->connection, READER_BYTES, take_piece, &parts);
    if (!reader)
        return refuse_no_memory(fields->problem);
    bool is_whole = MHD_post_process(reader, body.at, body.length) == MHD_YES;
    is_whole &= MHD_destroy_post_processor(reader) == MHD_YES;
    if (is_whole || fields->problem->code)
        return is_whole && add_last_part(&parts);
    return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                  "each part of a multipart form needs a Content-Disposition with its name in "
                  "double quotes, and the form must end with its closing boundary");
}
