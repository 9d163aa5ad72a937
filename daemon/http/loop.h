/* An HTTP thread: an event loop around libmicrohttpd, which no other thread touches. */
#ifndef RNGD_LOOP_H
#define RNGD_LOOP_H

#include "http/service.h"

struct loop;

/* For the accepting thread. */
struct loop *loop_start(struct service *service);
bool loop_use_certificate(struct loop *loop, const char *chain, const char *key);
bool loop_adopt(struct loop *loop, int fd, bool tls); /* on success it owns the socket */
size_t loop_connections(const struct loop *loop);
void loop_drain(struct loop *loop, int64_t deadline);
void loop_join(struct loop *loop); /* after loop_drain(); frees it */

#endif
