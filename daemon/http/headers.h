/* Picks out the headers that matter, and refuses framing that libmicrohttpd would let through. */
#ifndef RNGD_HEADERS_H
#define RNGD_HEADERS_H

#include <microhttpd.h>

#include "http/request.h"

/* *body_length is UINT64_MAX for a chunked body. */
bool headers_read(struct MHD_Connection *mhd, struct headers *headers, uint64_t *body_length,
                  struct problem *problem);

#endif
