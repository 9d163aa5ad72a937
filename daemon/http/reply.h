/* Building a request's reply. Where one of these fails, the request gets a problem instead. */
#ifndef RNGD_REPLY_H
#define RNGD_REPLY_H

#include <jansson.h>
#include <microhttpd.h>

#include "http/request.h"

/* Takes over the response. NULL means that memory ran out. media_type may be NULL. */
struct next reply_with(struct request *request, unsigned status, const char *media_type,
                       struct MHD_Response *response);

/* The body is static, or in the request's arena. */
struct next reply_bytes(struct request *request, unsigned status, const char *media_type,
                        struct span body);

/* The body came from malloc(), and is taken over. NULL means that memory ran out. */
struct next reply_allocated(struct request *request, unsigned status, const char *media_type,
                            char *body);

/* Takes over the document. NULL means that memory ran out. */
struct next reply_json(struct request *request, json_t *document);

/* 204. */
struct next reply_empty(struct request *request);

/* After one of the above. */
void reply_header(struct request *request, const char *name, const char *value);

/* Queues the reply or the problem. False means that the connection must be dropped. */
bool reply_send(struct request *request);

/* Writes the problem as a whole HTTP message to a plain socket, where libmicrohttpd cannot. */
bool reply_write_bare(int fd, const struct request *request);

#endif
