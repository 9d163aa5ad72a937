/* OPTIONS: what a path takes, and what a page from a --cors-origin may send to it. */
#include "api/api.h"
#include "http/cors.h"
#include "http/reply.h"
#include "http/router.h"

struct next api_preflight(struct request *request)
{
    char methods[128];
    struct text text = TEXT_OVER(methods);

    router_add_methods(request, &text);
    text_add(&text, text.length ? ", OPTIONS" : "OPTIONS");
    reply_empty(request);
    reply_header(request, "Allow", methods);
    if (cors_allows(request)) {
        reply_header(request, "Access-Control-Allow-Methods", methods);
        reply_header(request, "Access-Control-Allow-Headers",
                     "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, "
                     "Rngd-Key-Lifetime");
        reply_header(request, "Access-Control-Max-Age", "600");
    }
    return FINISHED;
}
