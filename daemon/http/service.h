/* What every request can reach. */
#ifndef RNGD_SERVICE_H
#define RNGD_SERVICE_H

#include <stdatomic.h>

#include "base/options.h"
#include "base/pool.h"
#include "store/store.h"

struct service {
    const struct options *options;
    struct store *store;
    struct pool *pool;
    bool reachable_from_afar; /* some listener is neither loopback nor a Unix socket */
    atomic_bool draining;
};

#endif
