/* Which code answers which method and path, and what it needs. */
#ifndef RNGD_ROUTES_H
#define RNGD_ROUTES_H

#include "http/request.h"

extern const struct route api_routes[];

#endif
