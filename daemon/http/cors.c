#include "http/cors.h"

#include "http/reply.h"
#include "http/routes.h"

/* The --cors-origin that covers the request, or NULL. */
static const char *covering_origin(const struct request *request)
{
    const struct option_list *named = &request->service->options->cors_origins;

    for (size_t i = 0; request->headers.origin && i < named->count; i++) {
        struct span origin = span_of(named->at[i]);
        origin.length -= origin.at[origin.length - 1] == '/';
        if (span_is(origin, "*"))
            return "*";
        if (span_is_any_case(origin, request->headers.origin))
            return request->headers.origin;
    }
    return NULL;
}

bool cors_allows(const struct request *request)
{
    return covering_origin(request) != NULL;
}

void cors_add_headers(struct request *request)
{
    const char *origin = covering_origin(request);

    if (request->service->options->cors_origins.count > 0)
        reply_header(request, "Vary", "Origin");
    if (!origin)
        return;
    reply_header(request, "Access-Control-Allow-Origin", origin);
    reply_header(request, "Access-Control-Expose-Headers",
                 "ETag, Idempotent-Replayed, Retry-After, Rngd-Dtype, Rngd-Next, Rngd-Shape, "
                 "Rngd-State");
}

struct next cors_preflight(struct request *request)
{
    char methods[128];
    struct text text = TEXT_OVER(methods);

    routes_add_methods(request->path, &text);
    text_add(&text, text.length ? ", OPTIONS" : "OPTIONS");
    reply_empty(request);
    reply_header(request, "Allow", methods);
    if (cors_allows(request)) {
        reply_header(request, "Access-Control-Allow-Methods", methods);
        reply_header(request, "Access-Control-Allow-Headers",
                     "Authorization, Content-Type, Idempotency-Key, If-Match");
        reply_header(request, "Access-Control-Max-Age", "600");
    }
    return FINISHED;
}
