/* The Idempotency-Key of a request that moves a stream. */
#ifndef RNGD_DAEMON_API_RETRY_KEY_H
#define RNGD_DAEMON_API_RETRY_KEY_H

#include "http/request.h"

/* Sets the operation's key and its lifetime, if the request has one. */
bool retry_key_read(struct request *request, struct operation *operation);

#endif
