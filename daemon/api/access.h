/* Who is calling, and whether they may. */
#ifndef RNGD_ACCESS_H
#define RNGD_ACCESS_H

#include "http/request.h"

/* Sets request->caller, or describes a 401, 403, 429 or 503. */
bool access_admit(struct request *request);

#endif
