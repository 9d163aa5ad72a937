/* Which code answers which method and path. */
#ifndef RNGD_ROUTER_H
#define RNGD_ROUTER_H

#include "http/request.h"

/* The row that ends the table. */
const struct route *router_end(const struct route *routes);

/* Sets request->route and request->names, or describes a 404 or 405. */
bool router_match(struct request *request);

/* The methods that its path takes, as for an Allow header. */
void router_add_methods(const struct request *request, struct text *out);

#endif
