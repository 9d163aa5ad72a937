/* Serves the playground's files. */
#include "api/api.h"
#include "api/assets.h"
#include "http/reply.h"

/* The page holds a key, so it may run only its own files and talk only to this daemon. */
#define POLICY                                                                          \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "         \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " \
    "require-trusted-types-for 'script'"

static struct next reply_asset(struct request *request, const struct asset *asset,
                               const char *media_type)
{
    reply_bytes(request, MHD_HTTP_OK, media_type, asset->bytes);
    reply_header(request, "Content-Security-Policy", POLICY);
    reply_header(request, "Referrer-Policy", "no-referrer");
    return FINISHED;
}

struct next api_page(struct request *request)
{
    return reply_asset(request, asset_find(span_of("index.html")), "text/html; charset=utf-8");
}

struct next api_page_asset(struct request *request)
{
    static const struct {
        const char *extension, *media_type;
    } kinds[] = {
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    struct span name = request->names[0];
    const struct asset *asset = asset_find(name);

    for (size_t i = 0; asset && i < COUNT_OF(kinds); i++)
        if (strcmp(strrchr(asset->name, '.'), kinds[i].extension) == 0)
            return reply_asset(request, asset, kinds[i].media_type);
    problem_describe(&request->problem, PROBLEM_NOT_FOUND, NULL,
                     "the playground has no file \"%.*s\"; the page is at /",
                     quoted_length(name.length), name.at);
    return FINISHED;
}
