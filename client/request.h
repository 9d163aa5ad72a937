/* Makes the command line into a call for values. */
#ifndef RNGD_CLIENT_REQUEST_H
#define RNGD_CLIENT_REQUEST_H

#include "http.h"

void request_draw(struct call *call);
void request_function(struct call *call);

#endif
