/* How far values move a state. Each of these is false if that would pass the engine's end. */
#ifndef RNGD_CORE_ADVANCE_H
#define RNGD_CORE_ADVANCE_H

#include "core/distribution.h"

static inline bool advance_by_words(const rngd_engine *engine, struct gen_state *state,
                                    uint64_t count, uint64_t each)
{
    uint64_t words;

    if (engine->flags & RNGD_ENGINE_OUTSIDE)
        return true;
    if (__builtin_mul_overflow(count, each, &words) ||
        words > engine_end(engine, state) - state->position)
        return false;
    state->position += words;
    return true;
}

static inline unsigned words_each(const rngd_sampler *sampler, const rngd_engine *engine)
{
    bool sobol = engine->flags & RNGD_ENGINE_DIMENSIONS;
    return sampler_takes_64_bits(sampler) && engine->word_bits == 32 && !sobol ? 2 : 1;
}

/* For values that each take one b or one w. */
static inline bool advance_by_values(const rngd_sampler *sampler, const rngd_engine *engine,
                                     struct gen_state *state, uint64_t count)
{
    return advance_by_words(engine, state, count, words_each(sampler, engine));
}

static inline bool advance_by_method(const rngd_sampler *sampler, const rngd_engine *engine,
                                     struct gen_state *state, uint64_t count)
{
    const struct method *method = sampler->method;
    return (method->advance ? method->advance : advance_by_values)(sampler, engine, state, count);
}

#endif
