#include "http/exchange.h"

#include <inttypes.h>
#include <netdb.h>
#include <stdlib.h>

#include "api/access.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/metrics.h"
#include "http/headers.h"
#include "http/loop.h"
#include "http/reply.h"
#include "http/routes.h"

/* A larger body is parsed off the HTTP threads, and not waited for if it is already refused. */
#define SMALL_BODY 16384

/* How much of a body that was refused midway is dropped, in the hope of keeping the connection. */
#define DROPPED_MAX (1 << 20)

enum phase {
    AWAITING_HEADERS,
    RECEIVING_BODY,
    RUNNING,
    REPLYING,
};

struct exchange {
    struct request request;
    struct MHD_Connection *mhd;
    enum phase phase;
    struct next next;
    struct task task;
    int64_t began;
    uint64_t expected_length; /* UINT64_MAX if chunked */
    char *body;
    size_t body_length, body_capacity, dropped;
    char *query;
    char method[16];
    char target[];
};

void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd)
{
    struct connection *connection =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    size_t size = strlen(target) + 1;
    struct exchange *exchange = calloc(1, sizeof *exchange + size);

    (void)unused;
    if (!exchange)
        return NULL;
    exchange->mhd = mhd;
    exchange->began = clock_now();

    /* libmicrohttpd's own decoding would turn %2F into a slash, and stop at %00. */
    memcpy(exchange->target, target, size);
    size_t path_length = strcspn(target, "?");
    exchange->query = exchange->target + path_length + (target[path_length] == '?');
    /* It would also file every key in the connection's 32 KiB, which a few hundred fill. */
    if (*exchange->query)
        ((char *)target)[path_length + 1] = '\0';

    struct request *request = &exchange->request;
    request->service = connection->service;
    request->connection = connection;
    request->method = exchange->method;
    request->path = (struct span){exchange->target, path_length};
    connection->busy = true;
    return exchange;
}

static bool check_body_size(struct request *request, uint64_t length)
{
    uint64_t limit = request->service->options->max_body;

    return length <= limit ||
           refuse(&request->problem, PROBLEM_BODY_TOO_LARGE, NULL,
                  "a body may have %" PRIu64 " bytes (--max-body); split the request", limit);
}

static enum MHD_Result send_reply(struct exchange *exchange)
{
    exchange->phase = REPLYING;
    connection_extend(exchange->request.connection);
    return reply_send(&exchange->request, exchange->mhd) ? MHD_YES : MHD_NO;
}

static enum MHD_Result take_headers(struct exchange *exchange, const char *method)
{
    struct request *request = &exchange->request;

    COPY_STRING(exchange->method, method);
    exchange->phase = RECEIVING_BODY;
    connection_extend(request->connection);

    bool framed = headers_read(exchange->mhd, &request->headers, &exchange->expected_length,
                               &request->problem);
    bool chunked = exchange->expected_length == UINT64_MAX;
    if (framed) {
        bool routed = routes_match(request);
        /* Whoever may not come in learns nothing else, so that refusal overrides a 404. */
        if (((routed && request->route->open) || access_admit(request)) && routed && !chunked)
            check_body_size(request, exchange->expected_length);
    }

    /* Replying now closes the connection, so a small body is read and dropped first. */
    if (request->problem.code &&
        (!framed || request->headers.expect || exchange->expected_length > SMALL_BODY ||
         request->problem.code == PROBLEM_BODY_TOO_LARGE)) {
        request->connection->cut_short = true;
        return send_reply(exchange);
    }
    return MHD_YES;
}

static bool take_piece(struct exchange *exchange, const char *piece, size_t length)
{
    struct request *request = &exchange->request;
    size_t total = exchange->body_length + length;

    if (!check_body_size(request, total))
        return false;
    /* Memory follows what has arrived, so that a Content-Length alone takes none of the budget. */
    if (!exchange->body || total > exchange->body_capacity) {
        uint64_t capacity = total + total / 2;
        if (capacity > exchange->expected_length)
            capacity = exchange->expected_length;
        exchange->body =
            arena_grow(&request->arena, exchange->body, capacity + 1, &request->problem);
        exchange->body_capacity = capacity;
        if (!exchange->body)
            return false;
    }
    memcpy(exchange->body + exchange->body_length, piece, length);
    exchange->body_length = total;
    exchange->body[total] = '\0';
    return true;
}

/* libmicrohttpd sends no reply in mid-body, so past a point we write one ourselves. */
static enum MHD_Result drop_piece(struct exchange *exchange, size_t length)
{
    struct request *request = &exchange->request;
    struct connection *connection = request->connection;

    exchange->dropped += length;
    if (exchange->dropped <= DROPPED_MAX || connection->tls)
        return MHD_YES;
    exchange->phase = REPLYING;
    request->status = problem_kinds[request->problem.code].status;
    connection->cut_short = reply_write_bare(connection->fd, &request->problem);
    return MHD_NO;
}

static struct next parse_and_route(struct request *request)
{
    struct exchange *exchange = CONTAINER_OF(request, struct exchange, request);
    struct fields *fields = &request->fields;

    fields_init(fields, &request->arena, &request->problem);
    fields->media_type = request->headers.content_type;
    if (!fields_parse_form(fields, exchange->query, strlen(exchange->query)) ||
        (exchange->body && !fields_parse_body(fields, exchange->body, exchange->body_length)))
        return FINISHED;
    if (fields->npy.at && !request->route->takes_npy) {
        problem_describe(&request->problem, PROBLEM_MALFORMED_BODY, NULL,
                         "only /v1/special takes a .npy body; send JSON or a form here");
        return FINISHED;
    }
    return request->route->step(request);
}

static void resume(struct task *task)
{
    MHD_resume_connection(CONTAINER_OF(task, struct exchange, task)->mhd);
}

static void hand_back(struct exchange *exchange)
{
    exchange->task.run = resume;
    loop_post(exchange->request.connection->loop, &exchange->task);
}

static void run_in_pool(struct task *task)
{
    struct exchange *exchange = CONTAINER_OF(task, struct exchange, task);

    exchange->next = exchange->next.step(&exchange->request);
    hand_back(exchange);
}

static void on_answer(struct task *task)
{
    struct operation *operation = CONTAINER_OF(task, struct operation, answered);
    hand_back(CONTAINER_OF(operation->problem, struct exchange, request.problem));
}

/* Hands the request to the thread that its next step needs, or sends the reply. */
static enum MHD_Result advance(struct exchange *exchange)
{
    struct request *request = &exchange->request;
    struct operation *operation = exchange->next.operation;

    if (operation && operation->answered.run) {
        request->committed = !request->problem.code && !operation_is_read_only(operation);
        exchange->next = request->problem.code ? FINISHED : exchange->next.step(request);
        operation = exchange->next.operation;
    }
    if (!exchange->next.step)
        return send_reply(exchange);

    /* From here until it is resumed, the request is the other thread's. */
    request->connection->deadline = NO_DEADLINE;
    MHD_suspend_connection(exchange->mhd);
    if (operation) {
        operation->client = request->client;
        operation->problem = &request->problem;
        operation->answered.run = on_answer;
        store_submit(request->service->store, operation);
    } else {
        exchange->task.run = run_in_pool;
        pool_submit(request->service->pool, &exchange->task);
    }
    return MHD_YES;
}

enum MHD_Result exchange_continue(void *unused, struct MHD_Connection *mhd, const char *url,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_length, void **slot)
{
    struct exchange *exchange = *slot;

    (void)unused, (void)mhd, (void)url, (void)version;
    if (!exchange || exchange->phase == REPLYING)
        return MHD_NO;
    if (exchange->phase == AWAITING_HEADERS)
        return take_headers(exchange, method);

    struct request *request = &exchange->request;
    if (*piece_length > 0) {
        size_t length = *piece_length;
        *piece_length = 0;
        if (!request->problem.code && take_piece(exchange, piece, length))
            return MHD_YES;
        arena_release(&request->arena);
        return drop_piece(exchange, length);
    }
    if (exchange->phase == RECEIVING_BODY && !request->problem.code)
        exchange->next = exchange->body_length > SMALL_BODY ? in_background(parse_and_route)
                                                            : parse_and_route(request);
    exchange->phase = RUNNING;
    return advance(exchange);
}

/* The query is left out: it holds seeds, and sometimes a misplaced key. */
static void log_access(const struct request *request, int64_t took, bool whole)
{
    const struct sockaddr_storage *peer = &request->connection->peer;
    char address[64] = "unix";

    if (peer->ss_family != AF_UNIX)
        getnameinfo((const struct sockaddr *)peer, sizeof *peer, address, sizeof address, NULL, 0,
                    NI_NUMERICHOST);
    log_line(LOG_INFO, "peer=%s client=%s status=%u ms=%.3f%s %s %.*s", address,
             request->client[0] ? request->client : "-", request->status,
             (double)took / MILLISECOND, whole ? "" : " cut-short", request->method,
             request->path.length < 300 ? (int)request->path.length : 300, request->path.at);
}

void exchange_end(void *unused, struct MHD_Connection *mhd, void **slot,
                  enum MHD_RequestTerminationCode how)
{
    struct exchange *exchange = *slot;

    (void)unused, (void)mhd;
    if (!exchange)
        return;

    struct request *request = &exchange->request;
    if (exchange->phase == REPLYING) {
        int64_t took = clock_now() - exchange->began;
        const struct route *route = request->route ? request->route : routes_end();
        metrics_count_request((size_t)(route - routes), route->name, request->status, took);
        if (request->service->options->access_log)
            log_access(request, took, how == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    }
    if (request->release)
        request->release(request->context);
    if (request->response)
        MHD_destroy_response(request->response);
    arena_release(&request->arena);
    connection_cork(request->connection, false);
    request->connection->busy = false;
    connection_extend(request->connection);
    free(exchange);
    *slot = NULL;
}
