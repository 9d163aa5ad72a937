/* What browsers need to hear before a page from a --cors-origin may call. */
#ifndef RNGD_CORS_H
#define RNGD_CORS_H

#include "http/request.h"

/* Whether the request's Origin was named by --cors-origin. */
bool cors_allows(const struct request *request);

/* Adds the headers that any reply needs. */
void cors_add_headers(struct request *request);

route_step cors_preflight;

#endif
