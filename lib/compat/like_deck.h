/*
 * The replays' shuffle: Durstenfeld's, from the top of the deck down. Each step swaps the top card
 * that is left with one at or below it.
 */
#ifndef RNGD_COMPAT_LIKE_DECK_H
#define RNGD_COMPAT_LIKE_DECK_H

#include "core/like.h"

/* As attempt_places(). For DEAL_GROWN, `top` rises with each step. */
typedef void place_picker(const rngd_draw *draw, uint32_t *places, uint32_t top, size_t count);

enum dealing {
    DEAL_FROM_BOTTOM, /* after a whole shuffle */
    DEAL_MIRRORED,    /* the same, for a library that works from the bottom up */
    DEAL_AS_PICKED,   /* with only as many steps as the row has cards */
    DEAL_GROWN,       /* after a shuffle from the inside out: each new card displaces an old one */
};

static inline uint64_t deck_cards(const rngd_sampler *sampler)
{
    return sampler->arguments[0].value.natural;
}

static inline uint64_t deck_row_length(const rngd_sampler *sampler, uint64_t count)
{
    return sampler->row_length ? sampler->row_length : count;
}

/* A replay's fill. Each row is a new shuffle. */
void deck_deal(int64_t *out, const struct run *run, place_picker *pick, enum dealing dealing);

/* Its other hooks. The work is that of whole shuffles. */
rngd_status deck_check(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                       rngd_error **error);
size_t deck_size(const rngd_sampler *sampler, uint64_t count);
uint64_t deck_work(const rngd_sampler *sampler, uint64_t count);

#define SHUFFLE_REPLAY(name, deal)                                              \
    {                                                                           \
        "permutation", name, 1, DTYPE_BIT(RNGD_INT64), deal,                    \
            .check = deck_check, .workspace_size = deck_size, .work = deck_work \
    }

#endif
