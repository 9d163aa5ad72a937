/* Multipart forms, which libmicrohttpd reads. */
#include <microhttpd.h>

#include "codec/in/fields.h"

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

/* libmicrohttpd would pass over a body that lacks the boundary, and call the form empty. */
static bool starts_with_boundary(struct span body, const char *media_type)
{
    const char *key = media_type ? strstr(media_type, "boundary=") : NULL;
    const char *boundary = key ? key + strlen("boundary=") : "";

    boundary += *boundary == '"';
    const size_t length = strcspn(boundary, "\"");
    return length > 0 && strncmp(body.at + 2, boundary, length) == 0;
}

bool fields_parse_multipart(struct fields *fields, struct span body)
{
    struct parts parts = {.fields = fields, .out = (char *)body.at};

    if (!fields->connection || !starts_with_boundary(body, fields->media_type) ||
        strncasecmp(fields->media_type, "multipart/form-data", strlen("multipart/form-data")) != 0)
        return refuse(fields->problem, PROBLEM_MALFORMED_BODY, NULL,
                      "the body starts like a multipart form, so its Content-Type must be "
                      "multipart/form-data and end with that form's boundary=; leave the header to "
                      "the library that made the form");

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
