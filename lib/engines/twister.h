/*
 * What the Mersenne Twisters share: each is a recurrence over GF(2) on a window of words, which
 * it renews all at once.
 */
#ifndef RNGD_ENGINES_TWISTER_H
#define RNGD_ENGINES_TWISTER_H

#include <inttypes.h>

#include "base/error.h"
#include "core/engine.h"
#include "simd/simd.h"

enum {
    TWISTER_WINDOW_BYTES = 2496,
    /* How far past its end a window, or a window's output, may be written. */
    TWISTER_SLACK_BYTES = VECTOR_BYTES_MAX,
};

union twister_words {
    uint64_t wide[(TWISTER_WINDOW_BYTES + TWISTER_SLACK_BYTES) / 8];
    uint32_t narrow[(TWISTER_WINDOW_BYTES + TWISTER_SLACK_BYTES) / 4];
    unsigned char bytes[TWISTER_WINDOW_BYTES + TWISTER_SLACK_BYTES];
};

struct twister {
    size_t word_size, window_words;
    unsigned degree; /* of the characteristic polynomial */

    /* Moves the window on by its own length, and writes the tempered words. */
    void (*renew)(const struct gen_state *state, union twister_words *window, void *out);
};

/* An engine's start() zeroes this, names the recurrence, and seeds the window. */
struct twister_work {
    union twister_words window, output;
    const struct twister *twister;
    size_t unread; /* words at the end of `output` */
};

size_t PER_BACKEND(twister_work_size)(const struct gen_state *state);
void PER_BACKEND(twister_fill)(const struct gen_state *state, void *memory, void *words,
                               size_t count);
rngd_status PER_BACKEND(twister_jump)(const struct gen_state *state, void *memory, uint64_t from,
                                      uint64_t to);

/* The fields that every Twister's descriptor has. Stepping 2^14 words takes well under 0.1 ms. */
#define TWISTER_FIELDS                                                   \
    .quick_steps = 1 << 14, .work_size = PER_BACKEND(twister_work_size), \
    .jump = PER_BACKEND(twister_jump), .fill = PER_BACKEND(twister_fill)

/* The check() of an engine that would drop a seed's upper half. */
static inline rngd_status twister_check_short_seed(const struct gen_state *state,
                                                   rngd_error **error)
{
    if (state->seed <= UINT32_MAX)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "seed",
                "seed must be at most 4294967295, as this engine keeps only 32 bits of it; got "
                "%" PRIu64,
                state->seed);
}

#endif
