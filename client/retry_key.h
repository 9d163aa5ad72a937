/* The key under which a lost reply from a stream can be fetched again. */
#ifndef RNGD_CLIENT_RETRY_KEY_H
#define RNGD_CLIENT_RETRY_KEY_H

#include "http.h"

/* Until the key is retired, an exit tells it to a user who has come to need it. */
void retry_key_add(struct call *call, double values);
void retry_key_retire(void);

#endif
