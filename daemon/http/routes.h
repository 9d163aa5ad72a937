/* Which code answers which method and path. */
#ifndef RNGD_ROUTES_H
#define RNGD_ROUTES_H

#include "http/request.h"

struct route {
    const char *name;    /* its label in the metrics */
    const char *methods; /* as in an Allow header */
    const char *pattern; /* a segment in braces matches any; NULL matches every path */
    route_step *step;
    bool open; /* to all, without a key */
    bool takes_npy;
};

/* Ends with a row that has no step, and that names the requests which match none. */
extern const struct route routes[];
const struct route *routes_end(void);

/* Sets request->route and request->names, or describes a 404 or 405. */
bool routes_match(struct request *request);

/* The methods that a path takes, as for an Allow header. */
void routes_add_methods(struct span path, struct text *out);

#endif
