/* The parts of a state string that differ under `like`. */
#ifndef RNGD_API_LIKE_STATE_H
#define RNGD_API_LIKE_STATE_H

#include "core/like.h"

/* The name, and the seed below, are `length` bytes. */
rngd_status like_find(const rngd_like **like, const char *name, size_t length, rngd_error **error);

/* As gen_create(). The engine is NULL if none was named. */
rngd_status like_create(rngd_gen **gen, const rngd_like *like, const rngd_engine *engine,
                        const struct gen_state *state, const char *seed, size_t length,
                        rngd_error **error);

/* Returns the end. */
char *like_write_seed(char *out, const struct like_seed *seed);

#endif
