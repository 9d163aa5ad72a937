#include "http/headers.h"

#include "codec/number/number_read.h"

/* The reply's headers must fit in what the request's leave of the connection's 32 KiB. */
#define HEAD_BYTES_MAX 28672
#define BYTES_TO_FILE_A_HEADER 64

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
    {"Content-Type", AT(content_type), true},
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

    int count = MHD_get_connection_values(mhd, MHD_HEADER_KIND, collect, &collection);
    size_t size =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;

    if (size + (size_t)count * BYTES_TO_FILE_A_HEADER > HEAD_BYTES_MAX)
        return refuse(problem, PROBLEM_HEAD_TOO_LARGE, NULL,
                      "the URL and headers may take 28 KiB; POST long arrays in the body");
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
