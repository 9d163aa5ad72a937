#include "http/headers.h"

#include "codec/number_read.h"

#define AT(member) offsetof(struct headers, member)

static const struct {
    const char *name;
    size_t offset;
    bool may_repeat; /* then the first counts */
} known[] = {
    {"Accept", AT(accept), true},
    {"Authorization", AT(authorization), false},
    {"Content-Encoding", AT(content_encoding), false},
    {"Content-Length", AT(content_length), false},
    {"Expect", AT(expect), true},
    {"Host", AT(host), false},
    {"Idempotency-Key", AT(idempotency_key), false},
    {"If-Match", AT(if_match), false},
    {"Origin", AT(origin), false},
    {"Sec-Fetch-Site", AT(sec_fetch_site), false},
    {"Transfer-Encoding", AT(transfer_encoding), false},
};

struct collection {
    struct headers *headers;
    const char *repeated;
};

static enum MHD_Result collect(void *context, enum MHD_ValueKind kind, const char *name,
                               const char *value)
{
    struct collection *collection = context;

    (void)kind;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if ((name[0] & ~0x20) != known[i].name[0] || strcasecmp(name, known[i].name) != 0)
            continue;

        const char **slot = (const char **)((char *)collection->headers + known[i].offset);
        if (!*slot)
            *slot = value;
        else if (!known[i].may_repeat)
            collection->repeated = known[i].name;
    }
    return MHD_YES;
}

bool headers_read(struct MHD_Connection *mhd, struct headers *headers, uint64_t *body_length,
                  struct problem *problem)
{
    struct collection collection = {.headers = headers};

    MHD_get_connection_values(mhd, MHD_HEADER_KIND, collect, &collection);
    if (collection.repeated)
        return refuse(problem, PROBLEM_MALFORMED_REQUEST, NULL,
                      "the header %s is given twice; give it once", collection.repeated);
    if (headers->content_encoding && strcasecmp(headers->content_encoding, "identity") != 0)
        return refuse(problem, PROBLEM_MALFORMED_REQUEST, NULL,
                      "a body with a Content-Encoding cannot be read; send it uncompressed");

    *body_length = headers->transfer_encoding ? UINT64_MAX : 0;
    if (headers->transfer_encoding &&
        (headers->content_length || strcasecmp(headers->transfer_encoding, "chunked") != 0))
        return refuse(problem, PROBLEM_MALFORMED_REQUEST, NULL,
                      "send either Content-Length or Transfer-Encoding: chunked");
    if (headers->content_length &&
        (read_unsigned(span_trim(span_of(headers->content_length)), body_length) ||
         *body_length == UINT64_MAX))
        return refuse(problem, PROBLEM_MALFORMED_REQUEST, NULL,
                      "Content-Length must be a number of bytes");
    return true;
}
