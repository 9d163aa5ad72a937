/*
 * The fields `label` and `ids`. Text names a subsequence: the first 8 bytes, little-endian, of the
 * SHA-256 of its parts, joined by a zero byte.
 */
#ifndef RNGD_DAEMON_DRAW_NAMING_H
#define RNGD_DAEMON_DRAW_NAMING_H

#include "draw/state.h"

/* The ids' subsequences, in the request's arena. `subsequences` is NULL if there is no such field.
 */
struct ids {
    const uint64_t *subsequences;
    size_t count;
};

bool ids_read(const struct fields *fields, struct ids *ids);

/* Checks that a state suits any label or ids, and gives it a lone label's subsequence. */
bool naming_apply(const struct fields *fields, struct state *state);

/* Takes the subsequence out of a state string, since each id has its own. */
void state_drop_subsequence(char *state);

#endif
