#include "http/cors.h"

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

size_t cors_headers(const struct request *request, struct header headers[CORS_HEADERS_MAX])
{
    const char *origin = covering_origin(request);

    headers[0] = (struct header){"Vary", "Origin"};
    headers[1] = (struct header){"Access-Control-Allow-Origin", origin};
    headers[2] = (struct header){"Access-Control-Expose-Headers",
                                 "ETag, Idempotent-Replayed, Retry-After, Rngd-Digest, Rngd-Dtype, "
                                 "Rngd-Entry, Rngd-Next, Rngd-Shape, Rngd-State"};
    return origin ? CORS_HEADERS_MAX : request->service->options->cors_origins.count > 0;
}
