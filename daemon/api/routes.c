#include "api/routes.h"

#include "api/api.h"
#include "base/metrics.h"

#define READ "GET, HEAD"

// clang-format off
const struct route api_routes[] = {
    {"sample",        READ ", POST", "/v1/sample/{distribution}", api_sample, .needs = NEEDS_CLIENT},
    {"stream_sample", "POST",   "/v1/streams/{name}/sample/{distribution}", api_stream_sample,
     .needs = NEEDS_STORE},
    {"stream_reserve", "POST",  "/v1/streams/{name}/reserve", api_stream_reserve,
     .needs = NEEDS_STORE},
    {"special",       READ ", POST", "/v1/special/{function}", api_special, .needs = NEEDS_CLIENT,
     .takes_file = true},
    {"stream_read",   READ,     "/v1/streams/{name}", api_stream_read,   .needs = NEEDS_STORE},
    {"stream_create", "PUT",    "/v1/streams/{name}", api_stream_create, .needs = NEEDS_STORE},
    {"stream_move",   "PATCH",  "/v1/streams/{name}", api_stream_move,   .needs = NEEDS_STORE},
    {"stream_delete", "DELETE", "/v1/streams/{name}", api_stream_delete, .needs = NEEDS_STORE},
    {"stream_list",   READ,     "/v1/streams",        api_stream_list,   .needs = NEEDS_STORE},
    {"engines",       READ,     "/v1/engines",        api_engines,       .needs = NEEDS_CLIENT},
    {"distributions", READ,     "/v1/distributions",  api_distributions, .needs = NEEDS_CLIENT},
    {"functions",     READ,     "/v1/special",        api_functions,     .needs = NEEDS_CLIENT},
    {"healthz",       READ,     "/healthz",           api_health,        .needs = NEEDS_NOTHING,
     .is_instant = true},
    {"readyz",        READ,     "/readyz",            api_ready,         .needs = NEEDS_NOTHING,
     .is_instant = true},
    {"metrics",       READ,     "/metrics",           api_metrics,       .needs = NEEDS_CLIENT},
    {"openapi",       READ,     "/openapi.json",      api_openapi,       .needs = NEEDS_NOTHING},
    {"page",          READ,     "/",                  api_page,          .needs = NEEDS_NOTHING},
    {"page_asset",    READ,     "/assets/{file}",     api_page_asset,    .needs = NEEDS_NOTHING},
    {"preflight",     "OPTIONS", NULL,                api_preflight,     .needs = NEEDS_NOTHING},
    {.name = "none"},
};
// clang-format on

_Static_assert(COUNT_OF(api_routes) <= METRICS_ROUTES_MAX,
               "the metrics need a slot for each route");
