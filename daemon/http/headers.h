/* Picks out the headers that matter, and refuses framing that libmicrohttpd would let through. */
#ifndef RNGD_HEADERS_H
#define RNGD_HEADERS_H

#include "http/request.h"

/* Where libmicrohttpd keeps a request's head and its reply's. It is zeroed for each request. */
#define CONNECTION_MEMORY ((size_t)98304)

/* Sets request->headers. *body_length is UINT64_MAX for a chunked body. */
bool headers_read(struct request *request, uint64_t *body_length);

/* Once a routed request has all arrived: refuses it if libmicrohttpd might have no room to reply.
 */
bool headers_leave_room(struct request *request);

#endif
