#include "compat/like_deck.h"

#include <inttypes.h>

#include "base/error.h"

enum {
    STEPS_AT_ONCE = 1024,
    /* How many steps ahead a place is fetched: a large deck is far from the cache. */
    LOOK_AHEAD = 16,
};

struct like_deck {
    size_t dealt; /* of the row; 0 before the first */
    uint32_t cards[];
};

rngd_status deck_check(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                       rngd_error **error)
{
    (void)count;
    if (deck_cards(sampler) <= UINT32_MAX)
        return RNGD_OK;
    return fail(
        error, RNGD_ELIMIT, "n",
        "like %s lays out all n numbers for this draw, so n must be below 2^32; got %" PRIu64,
        like->name, deck_cards(sampler));
}

size_t deck_size(const rngd_sampler *sampler, uint64_t count)
{
    (void)count;
    return sizeof(struct like_deck) + deck_cards(sampler) * sizeof(uint32_t);
}

uint64_t deck_work(const rngd_sampler *sampler, uint64_t count)
{
    const uint64_t rows = (count - 1) / deck_row_length(sampler, count) + 1;
    uint64_t work;

    return __builtin_mul_overflow(rows, deck_cards(sampler), &work) ? UINT64_MAX : work;
}

static void shuffle(const rngd_draw *draw, uint32_t *cards, uint32_t top, size_t steps,
                    place_picker *pick)
{
    uint32_t places[STEPS_AT_ONCE + LOOK_AHEAD];

    for (size_t count; steps > 0; steps -= count) {
        count = steps < STEPS_AT_ONCE ? steps : STEPS_AT_ONCE;
        pick(draw, places, top, count);
        memset(places + count, 0, LOOK_AHEAD * sizeof *places);
        for (size_t i = 0; i < count; i++, top--) {
            const uint32_t place = places[i], card = cards[place];

            __builtin_prefetch(cards + places[i + LOOK_AHEAD]);
            cards[place] = cards[top];
            cards[top] = card;
        }
    }
}

static void grow(const rngd_draw *draw, uint32_t *cards, uint32_t size, place_picker *pick)
{
    uint32_t places[STEPS_AT_ONCE + LOOK_AHEAD];

    for (uint32_t top = 0; top < size;) {
        const size_t count = size - top < STEPS_AT_ONCE ? size - top : STEPS_AT_ONCE;

        pick(draw, places, top, count);
        memset(places + count, 0, LOOK_AHEAD * sizeof *places);
        for (size_t i = 0; i < count; i++, top++) {
            __builtin_prefetch(cards + places[i + LOOK_AHEAD]);
            cards[top] = cards[places[i]];
            cards[places[i]] = top;
        }
    }
}

/* Only the top `picked` places have changed, and those whose own cards are among them. */
static void put_back(uint32_t *cards, uint32_t size, uint32_t picked)
{
    for (uint32_t place = size - picked; place < size; place++) {
        if (cards[place] < size - picked)
            cards[cards[place]] = cards[place];
        cards[place] = place;
    }
}

static void start_row(struct like_deck *deck, const rngd_draw *draw, size_t length,
                      place_picker *pick, enum dealing dealing)
{
    const uint32_t size = (uint32_t)deck_cards(draw->sampler);

    if (dealing == DEAL_GROWN) {
        grow(draw, deck->cards, size, pick);
        return;
    }
    if (dealing == DEAL_AS_PICKED && deck->dealt > 0) {
        put_back(deck->cards, size, (uint32_t)length);
    } else if (dealing == DEAL_MIRRORED) {
        for (size_t i = 0; i < size; i++)
            deck->cards[i] = size - 1 - (uint32_t)i;
    } else {
        for (size_t i = 0; i < size; i++)
            deck->cards[i] = (uint32_t)i;
    }
    shuffle(draw, deck->cards, size - 1, dealing == DEAL_AS_PICKED ? length : size - 1, pick);
}

void deck_deal(int64_t *out, const struct run *run, place_picker *pick, enum dealing dealing)
{
    const rngd_draw *draw = run->draw;
    const size_t length = deck_row_length(draw->sampler, draw->count);
    const size_t top = deck_cards(draw->sampler) - 1;
    const bool from_bottom = dealing == DEAL_FROM_BOTTOM || dealing == DEAL_GROWN;
    struct like_deck *deck = draw->workspace;

    for (size_t left = run->count, count; left > 0; left -= count, out += count) {
        if (deck->dealt == 0 || deck->dealt == length) {
            start_row(deck, draw, length, pick, dealing);
            deck->dealt = 0;
        }

        const size_t first = deck->dealt;
        count = left < length - first ? left : length - first;
        for (size_t i = 0; from_bottom && i < count; i++)
            out[i] = deck->cards[first + i];
        for (size_t i = 0; !from_bottom && i < count; i++)
            out[i] = deck->cards[top - first - i];
        deck->dealt += count;
    }
}
