#include "http/reply.h"

#include <stdlib.h>
#include <unistd.h>

#include "http/cors.h"
#include "http/router.h"

#define PROBLEM_TYPE "application/problem+json"

void reply_header(struct request *request, const char *name, const char *value)
{
    if (request->response && MHD_add_response_header(request->response, name, value) != MHD_YES) {
        MHD_destroy_response(request->response);
        request->response = NULL;
    }
}

struct next reply_with(struct request *request, unsigned status, const char *media_type,
                       struct MHD_Response *response)
{
    struct header cors[CORS_HEADERS_MAX];

    if (request->response)
        MHD_destroy_response(request->response);
    request->response = response;
    request->status = status;
    if (media_type)
        reply_header(request, "Content-Type", media_type);
    reply_header(request, "Cache-Control", "no-store");
    reply_header(request, "X-Content-Type-Options", "nosniff");
    for (size_t i = 0, count = cors_headers(request, cors); i < count; i++)
        reply_header(request, cors[i].name, cors[i].value);
    return FINISHED;
}

struct next reply_bytes(struct request *request, unsigned status, const char *media_type,
                        struct span body)
{
    return reply_with(
        request, status, media_type,
        MHD_create_response_from_buffer(body.length, (void *)body.at, MHD_RESPMEM_PERSISTENT));
}

struct next reply_allocated(struct request *request, unsigned status, const char *media_type,
                            char *body)
{
    struct MHD_Response *response =
        body ? MHD_create_response_from_buffer(strlen(body), body, MHD_RESPMEM_MUST_FREE) : NULL;

    if (!response)
        free(body);
    return reply_with(request, status, media_type, response);
}

/* Takes over the document. */
static char *dump_line(json_t *document)
{
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(15);
    size_t length = document ? json_dumpb(document, NULL, 0, flags) : 0;
    char *line = length ? malloc(length + 2) : NULL;

    if (line && json_dumpb(document, line, length, flags) == length) {
        text_copy(line + length, 2, "\n");
    } else {
        free(line);
        line = NULL;
    }
    json_decref(document);
    return line;
}

struct next reply_json(struct request *request, json_t *document)
{
    return reply_allocated(request, MHD_HTTP_OK, "application/json", dump_line(document));
}

struct next reply_empty(struct request *request)
{
    return reply_bytes(request, MHD_HTTP_NO_CONTENT, NULL, span_of(""));
}

static char *dump_problem(const struct problem *problem)
{
    const struct problem_kind *kind = &problem_kinds[problem->code];

    return dump_line(json_pack("{s:i, s:s, s:s, s:s, s:s*}", "status", (int)kind->status, "title",
                               kind->title, "detail", problem->detail, "code", kind->code, "param",
                               problem->param[0] ? problem->param : NULL));
}

static bool is_worth_retrying(unsigned status)
{
    return status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE;
}

static void reply_problem(struct request *request)
{
    unsigned status = problem_kinds[request->problem.code].status;
    char buffer[128];
    struct text value = TEXT_OVER(buffer);

    reply_allocated(request, status, PROBLEM_TYPE, dump_problem(&request->problem));
    if (status == MHD_HTTP_UNAUTHORIZED)
        reply_header(request, "WWW-Authenticate", "Bearer realm=\"rngd\"");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED) {
        router_add_methods(request, &value);
        reply_header(request, "Allow", buffer);
    }
    if (is_worth_retrying(status)) {
        text_printf(&value, "%u", request->retry_after ? request->retry_after : 1);
        reply_header(request, "Retry-After", buffer);
    }
}

bool reply_send(struct request *request)
{
    if (!request->problem.code && !request->response)
        (void)refuse_no_memory(&request->problem);
    /* Any other refusal promises that nothing has changed. */
    if (request->problem.code && request->committed)
        problem_describe(&request->problem, PROBLEM_OUTCOME_UNKNOWN, NULL,
                         "the server %s after committing; a retry with the same "
                         "Idempotency-Key loses no values",
                         request->service->draining ? "had to stop" : "ran out of memory");
    if (request->problem.code)
        reply_problem(request);
    if (connection_should_close(request->connection))
        reply_header(request, "Connection", "close");
    return request->response && MHD_queue_response(request->connection->mhd, request->status,
                                                   request->response) == MHD_YES;
}

bool reply_write_bare(int fd, const struct request *request)
{
    unsigned status = problem_kinds[request->problem.code].status;
    struct header cors[CORS_HEADERS_MAX];
    char buffer[4096];
    struct text message = TEXT_OVER(buffer);
    char *body = dump_problem(&request->problem);

    if (!body)
        return false;
    text_printf(&message, "HTTP/1.1 %u %s\r\n", status, MHD_get_reason_phrase_for(status));
    for (size_t i = 0, count = cors_headers(request, cors); i < count; i++)
        text_printf(&message, "%s: %s\r\n", cors[i].name, cors[i].value);
    if (is_worth_retrying(status))
        text_add(&message, "Retry-After: 1\r\n");
    text_printf(&message,
                "Content-Type: " PROBLEM_TYPE "\r\nContent-Length: %zu\r\n"
                "Cache-Control: no-store\r\nConnection: close\r\n\r\n%s",
                strlen(body), body);
    free(body);
    return write(fd, message.at, message.length) > 0;
}
