/* The files that are built into the binary. */
#ifndef RNGD_ASSETS_H
#define RNGD_ASSETS_H

#include "base/text.h"

struct asset {
    const char *name; /* without its folder */
    struct span bytes;
};

/* Ends with a row that has no name. */
extern const struct asset assets[];

/* NULL if no file has that name. */
static inline const struct asset *asset_find(struct span name)
{
    for (const struct asset *asset = assets; asset->name; asset++)
        if (span_is(name, asset->name))
            return asset;
    return NULL;
}

#endif
