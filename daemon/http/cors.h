/* What browsers need to hear before a page from a --cors-origin may call. */
#ifndef RNGD_CORS_H
#define RNGD_CORS_H

#include "http/request.h"

/* Whether the request's Origin was named by --cors-origin. */
bool cors_allows(const struct request *request);

struct header {
    const char *name, *value;
};

#define CORS_HEADERS_MAX 3

/* The headers that any reply to it needs. Returns how many. */
size_t cors_headers(const struct request *request, struct header headers[CORS_HEADERS_MAX]);

#endif
