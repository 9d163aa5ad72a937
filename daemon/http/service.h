/* What every request can reach. */
#ifndef RNGD_SERVICE_H
#define RNGD_SERVICE_H

#include <stdatomic.h>

#include "base/options.h"
#include "base/pool.h"
#include "store/store.h"

struct request;

struct service {
    const struct options *options;
    struct store *store;
    struct pool *pool;

    /* Ends with a row that has no step, and that names the requests which match none. */
    const struct route *routes;

    /* Sets request->caller, or describes why the caller may not come in. */
    bool (*admit)(struct request *request);

    atomic_size_t connections; /* within --max-connections */
    uint64_t max_connections;  /* that, or as many as there are files for */
    bool reachable_from_afar;  /* some listener is neither loopback nor a Unix socket */
    atomic_bool draining;
};

#endif
