/* A draw under way, and how far values move a state. */
#ifndef RNGD_CORE_DRAW_H
#define RNGD_CORE_DRAW_H

#include "core/engine.h"

struct rngd_draw {
    rngd_gen *gen;
    const rngd_sampler *sampler;
    uint64_t count, done;
    struct part_draw *part; /* NULL if it is a whole */
    uint64_t first_index;   /* if it is one run of a part. A skip leaves this at 0 */
    bool prepared;
    void *workspace;
};

/* The index of the next value, from which array parameters and diagonals are counted. */
static inline uint64_t draw_next_index(const rngd_draw *draw)
{
    return draw->first_index + draw->done;
}

/* Writes the next values from where the generator stands, in the standard float mode. */
rngd_status draw_generate(rngd_draw *draw, void *out, size_t count);

/* Whether that many are left, and make whole values. */
bool draw_can_give(const rngd_draw *draw, size_t count);

/* On a Sobol engine, refuses a result of several axes whose last ones are not one point. */
rngd_status check_sobol_shape(const rngd_gen *gen, const rngd_shape *result, rngd_error **error);

/* Moves a state past count * words_each words. False if that passes the engine's end. */
bool advance_by_words(const rngd_engine *engine, struct gen_state *state, uint64_t count,
                      uint64_t words_each);

/* The same, for values that each take one b or one w. */
bool advance_by_values(const rngd_sampler *sampler, const rngd_engine *engine,
                       struct gen_state *state, uint64_t count);

/* The same, for values of any method. */
bool advance_by_method(const rngd_sampler *sampler, const rngd_engine *engine,
                       struct gen_state *state, uint64_t count);

#endif
