/* Who is calling, and whether they may. */
#ifndef RNGD_ACCESS_H
#define RNGD_ACCESS_H

#include "http/request.h"

/* Sets request->caller, or describes a 401, 403, 429 or 503. */
bool access_admit(struct request *request);

/*
 * Whether an admitted caller may create, reveal and delete sealed streams. One with no key over TCP
 * could be anybody, since a proxy need not say that it is one.
 */
bool access_may_manage_seals(const struct request *request);

#endif
