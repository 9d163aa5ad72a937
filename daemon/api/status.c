/* What monitors and load balancers ask. */
#include <stdlib.h>

#include "api/api.h"
#include "base/metrics.h"
#include "http/reply.h"

struct next api_health(struct request *request)
{
    return reply_bytes(request, MHD_HTTP_OK, "application/json", span_of("{\"status\":\"ok\"}\n"));
}

struct next api_ready(struct request *request)
{
    if (request->service->draining)
        problem_describe(&request->problem, PROBLEM_BUSY, NULL, "the server is stopping");
    else if (!store_is_ready(request->service->store))
        problem_describe(&request->problem, PROBLEM_STORE_UNAVAILABLE, NULL,
                         "the store does not answer; the server's log says why");
    return api_health(request);
}

struct next api_metrics(struct request *request)
{
    char *body = NULL;
    size_t length;
    FILE *out = open_memstream(&body, &length);

    if (out) {
        metrics_write(out, store_is_ready(request->service->store));
        bool failed = ferror(out);
        if (fclose(out) != 0 || failed) {
            free(body);
            body = NULL;
        }
    }
    return reply_allocated(request, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", body);
}
