#include "http/values.h"

#include "http/loop.h"
#include "http/reply.h"

/* Smaller blocks cost throughput; larger ones delay the thread's other connections. */
#define BLOCK_BYTES ((size_t)131072)

struct download {
    struct encoder *encoder;
    struct connection *connection;
};

static ssize_t read_block(void *context, uint64_t position, char *out, size_t room)
{
    const struct download *download = context;
    ssize_t length = encoder_read(download->encoder, out, room);

    if (position > 0)
        connection_cork(download->connection, true);
    connection_extend(download->connection);
    if (length < 0)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    return length > 0 ? length : MHD_CONTENT_READER_END_OF_STREAM;
}

static void reply_in_blocks(struct request *request, struct encoder *encoder, const char *type)
{
    struct download *download = arena_alloc(&request->arena, sizeof *download, &request->problem);
    if (!download || !arena_charge(&request->arena, BLOCK_BYTES, &request->problem))
        return;

    uint64_t length;
    bool known = encoder_length(encoder, &length);
    *download = (struct download){encoder, request->connection};
    reply_with(request, MHD_HTTP_OK, type,
               MHD_create_response_from_callback(known ? length : MHD_SIZE_UNKNOWN, BLOCK_BYTES,
                                                 read_block, download, NULL));
    /* libmicrohttpd would follow the headers of a chunked HEAD reply with a stray last chunk. */
    if (request->response && !known && strcmp(request->method, "HEAD") == 0)
        MHD_set_response_options(request->response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
}

static void reply_at_once(struct request *request, struct encoder *encoder, const char *type,
                          size_t room)
{
    char *body = arena_alloc(&request->arena, room, &request->problem);
    if (!body)
        return;

    ssize_t length = encoder_read(encoder, body, room);
    if (length >= 0)
        reply_bytes(request, MHD_HTTP_OK, type, (struct span){body, (size_t)length});
    else
        problem_describe(&request->problem, PROBLEM_INTERNAL, NULL,
                         "the values could not be generated");
}

size_t reply_values_memory(const struct shape *shape)
{
    uint64_t weight = shape_weight(shape), longest = encoder_longest(weight);

    return encoder_memory(weight) + sizeof(struct download) + smaller(BLOCK_BYTES, longest);
}

struct next reply_values(struct request *request, const struct values *values)
{
    struct encoder *encoder = encoder_new(values, &request->arena, &request->problem);
    uint64_t longest = encoder_longest(shape_weight(&values->shape));
    const char *type = format_kinds[values->format].media_type;
    char shape[SHAPE_TEXT_MAX];

    if (!encoder)
        return FINISHED;
    if (longest <= BLOCK_BYTES)
        reply_at_once(request, encoder, type, (size_t)longest);
    else
        reply_in_blocks(request, encoder, type);
    reply_header(request, "Rngd-Dtype", rngd_dtype_name(values->dtype));
    reply_header(request, "Rngd-Shape", shape_format(&values->shape, shape));
    return FINISHED;
}
