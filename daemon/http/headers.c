#include "http/headers.h"

#include "codec/number/number_read.h"

#define HEAD_BYTES_MAX 28672
#define BYTES_TO_FILE_A_VALUE 64
#define REPLY_HEAD_BYTES 2048

#define AT(member) offsetof(struct headers, member)

enum repetition {
    ONCE,
    FIRST_COUNTS,
    COMBINED,
};

static const struct {
    const char *name;
    size_t offset;
    enum repetition repetition;
} known[] = {
    {"Accept", AT(accept), COMBINED},
    {"Authorization", AT(authorization), ONCE},
    {"Content-Encoding", AT(content_encoding), ONCE},
    {"Content-Length", AT(content_length), ONCE},
    {"Content-Type", AT(content_type), FIRST_COUNTS},
    {"Expect", AT(expect), FIRST_COUNTS},
    {"Host", AT(host), ONCE},
    {"Idempotency-Key", AT(idempotency_key), ONCE},
    {"If-Match", AT(if_match), COMBINED},
    {"If-None-Match", AT(if_none_match), COMBINED},
    {"Origin", AT(origin), ONCE},
    {"Rngd-Key-Lifetime", AT(key_lifetime), ONCE},
    {"Sec-Fetch-Site", AT(sec_fetch_site), ONCE},
    {"Transfer-Encoding", AT(transfer_encoding), ONCE},
};

struct collection {
    struct request *request;
    const char *repeated;
    size_t head_bytes;
    struct text lists[COUNT_OF(known)];
};

static const char *combine(struct collection *collection, struct text *list, const char *first,
                           const char *value)
{
    struct request *request = collection->request;

    if (!list->at) {
        char *room = arena_alloc(&request->arena, collection->head_bytes, &request->problem);
        if (!room)
            return first;
        *list = text_over(room, collection->head_bytes);
        text_add(list, first);
    }
    text_printf(list, ",%s", value);
    return list->at;
}

static bool is_added_by_proxy(const char *name)
{
    static const char family[] = "X-Forwarded-";

    switch (name[0] & ~0x20) {
    case 'F':
        return strcasecmp(name, "Forwarded") == 0;
    case 'V':
        return strcasecmp(name, "Via") == 0;
    case 'X':
        return strcasecmp(name, "X-Real-IP") == 0 || strncasecmp(name, family, strlen(family)) == 0;
    default:
        return false;
    }
}

static enum MHD_Result collect(void *context, enum MHD_ValueKind kind, const char *name,
                               const char *value)
{
    struct collection *collection = context;

    (void)kind;
    if (is_added_by_proxy(name))
        collection->request->headers.added_by_proxy = name;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if ((name[0] & ~0x20) != known[i].name[0] || strcasecmp(name, known[i].name) != 0)
            continue;

        const char **slot =
            (const char **)((char *)&collection->request->headers + known[i].offset);
        if (!*slot)
            *slot = value;
        else if (known[i].repetition == COMBINED)
            *slot = combine(collection, &collection->lists[i], *slot, value);
        else if (known[i].repetition == ONCE)
            collection->repeated = known[i].name;
    }
    return MHD_YES;
}

static size_t head_size(struct MHD_Connection *mhd)
{
    return MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
}

/* Each value has an entry in an index. Cookies and trailers also take room beyond the head's. */
static enum MHD_Result add_room_taken(void *context, enum MHD_ValueKind kind, const char *name,
                                      size_t name_length, const char *value, size_t value_length)
{
    size_t *taken = context;

    (void)value;
    *taken += BYTES_TO_FILE_A_VALUE;
    if (kind == MHD_FOOTER_KIND || (kind == MHD_HEADER_KIND && strcasecmp(name, "Cookie") == 0))
        *taken += name_length + value_length + sizeof ": \r\n";
    return MHD_YES;
}

bool headers_leave_room(struct request *request)
{
    struct MHD_Connection *mhd = request->connection->mhd;
    /* A draw must not commit and go unanswered. Later requests could fill the half that is read
     * into. */
    size_t taken = request->route->needs == NEEDS_STORE ? CONNECTION_MEMORY / 2 : head_size(mhd);

    MHD_get_connection_values_n(
        mhd, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND | MHD_FOOTER_KIND,
        add_room_taken, &taken);
    return taken + REPLY_HEAD_BYTES <= CONNECTION_MEMORY ||
           refuse(&request->problem, PROBLEM_HEAD_TOO_LARGE, NULL,
                  "there are too many headers, cookies or trailers; up to 250 always fit");
}

bool headers_read(struct request *request, uint64_t *body_length)
{
    struct MHD_Connection *mhd = request->connection->mhd;
    const struct headers *headers = &request->headers;
    struct problem *problem = &request->problem;
    struct collection collection = {.request = request, .head_bytes = head_size(mhd)};

    MHD_get_connection_values(mhd, MHD_HEADER_KIND, collect, &collection);
    if (problem->code)
        return false;
    if (collection.head_bytes > HEAD_BYTES_MAX)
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
