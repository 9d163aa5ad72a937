/* The key under which a lost reply from a stream can be fetched again. */
#ifndef RNGD_CLIENT_RETRY_KEY_H
#define RNGD_CLIENT_RETRY_KEY_H

#include "http.h"

/* A failure tells the key to a user who has come to need it, so the call must last. */
void retry_key_add(struct call *call, double values);

#endif
