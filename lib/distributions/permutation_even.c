/*
 * The start of a shuffle of 0..n-1, by Fisher and Yates's method run forwards: step i picks a place
 * from i to n - 1, gives out what is there, and puts there what was at i.
 *
 * Only displaced cards are recorded, so the zeros of a new workspace are a deck in order. A
 * displaced card began at a place below the row's length, and so fits 32 bits whatever n is.
 */
#include "distributions/permutation.h"
#include "distributions/shared/bounded.h"

enum {
    /* How many steps ahead a place is fetched: a large deck is far from the cache. */
    LOOK_AHEAD = 16,
};

/* For a sparse deck: a slot of a hash table with linear probing. */
struct slot {
    uint32_t place[2]; /* a uint64_t, without its padding */
    uint32_t card;
};

/* A card is recorded as its number plus 1, and 0 means the place's own. */
struct deck {
    uint64_t row_length, dealt;
    uint64_t slots;     /* 0 if dense */
    uint64_t dense_end; /* the places before this have a card each; for the rest there are slots */
    uint32_t memory[];  /* those cards, then the slots */
};

/* Each step fills at most one slot, so a third stay empty. 0 if a dense deck is no larger. */
static size_t slots_for(const rngd_sampler *sampler, uint64_t count)
{
    size_t slots = count + count / 2 + 1;
    return size_of_deck(sampler) <= count + slots * sizeof(struct slot) / sizeof(uint32_t) ? 0
                                                                                           : slots;
}

static size_t workspace_size(const rngd_sampler *sampler, uint64_t count)
{
    size_t slots = slots_for(sampler, count);
    return sizeof(struct deck) + slots * sizeof(struct slot) +
           (slots ? count : size_of_deck(sampler)) * sizeof(uint32_t);
}

static void begin(void *workspace, const rngd_sampler *sampler, uint64_t row_length)
{
    struct deck *deck = workspace;

    deck->row_length = row_length;
    deck->slots = slots_for(sampler, row_length);
    deck->dense_end = deck->slots ? row_length : size_of_deck(sampler);
}

static struct slot *slots_of(struct deck *deck)
{
    return (struct slot *)(deck->memory + deck->dense_end);
}

static struct slot *home_of(struct deck *deck, uint64_t place)
{
    /* Folding between the multiplies keeps a Sobol engine's regular places from clustering. */
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    uint64_t hash = place * golden_ratio;

    hash = (hash ^ hash >> 32) * golden_ratio;
    return slots_of(deck) + (uint64_t)((unsigned __int128)hash * deck->slots >> 64);
}

/* The slot that holds a place, or else the empty one that would. */
static struct slot *slot_of(struct deck *deck, uint64_t place)
{
    struct slot *slots = slots_of(deck), *slot = home_of(deck, place);

    while (slot->card && memcmp(slot->place, &place, sizeof place) != 0)
        slot = slot + 1 == slots + deck->slots ? slots : slot + 1;
    return slot;
}

/* Turns the places picked into the cards found there. */
SIMD_INLINE void deal(uint64_t *restrict picks, size_t count, struct deck *deck, bool sparse)
{
    const uint64_t dense_end = deck->dense_end;
    uint64_t front = deck->dealt;

    for (size_t i = 0; i < count; i++, front++) {
        uint64_t place = picks[i], ahead = picks[i + LOOK_AHEAD < count ? i + LOOK_AHEAD : i];
        uint32_t moved = deck->memory[front], *card;

        __builtin_prefetch(sparse ? (void *)home_of(deck, ahead) : deck->memory + ahead);
        if (sparse && place >= dense_end) {
            struct slot *slot = slot_of(deck, place);
            memcpy(slot->place, &place, sizeof place);
            card = &slot->card;
        } else {
            card = deck->memory + place;
        }

        /* Masks, since whether a card has moved is a coin flip to the branch predictor. */
        picks[i] = *card + ((place + 1) & -(uint64_t)(*card == 0)) - 1;
        *card = moved + ((uint32_t)(front + 1) & -(uint32_t)(moved == 0));
    }
    deck->dealt = front;
}

/* Each step has one place fewer to pick from than the last. */
SIMD_INLINE struct integers_setup places_left(const void *at_first_step, size_t i)
{
    const struct integers_setup *first = at_first_step;
    vu64 steps = u64_lane_numbers() + i;
    return (struct integers_setup){first->least + steps, first->span - steps};
}

/* The same, where a block reaches into further rows. */
struct steps {
    uint64_t last_place;
    uint64_t taken[BLOCK_VALUES];
};

SIMD_INLINE struct integers_setup places_left_in_row(const void *params, size_t i)
{
    const struct steps *steps = params;
    vu64 taken = u64_load(steps->taken + i);
    return (struct integers_setup){taken, steps->last_place - taken};
}

static void pick_places(uint64_t *places, const struct block *block)
{
    const struct deck *deck = block->workspace;
    struct steps steps;

    steps.last_place = size_of_deck(block->sampler) - 1;
    if (deck->dealt + block->count <= deck->row_length) {
        struct integers_setup first = {u64_splat(deck->dealt),
                                       u64_splat(steps.last_place - deck->dealt)};
        fill_bounded(places, block, places_left, &first);
        return;
    }
    for (uint64_t i = 0, taken = deck->dealt; i < BLOCK_VALUES; i++, taken++) {
        taken = taken == deck->row_length ? 0 : taken;
        steps.taken[i] = taken;
    }
    fill_bounded(places, block, places_left_in_row, &steps);
}

static void deal_rows(void *out, const struct block *block)
{
    struct deck *deck = block->workspace;
    uint64_t *picks = out;

    pick_places(picks, block);
    for (size_t left = block->count, run; left > 0; left -= run, picks += run) {
        if (deck->dealt == deck->row_length) {
            memset(deck->memory, 0,
                   deck->dense_end * sizeof(uint32_t) + deck->slots * sizeof(struct slot));
            deck->dealt = 0;
        }
        run =
            left < deck->row_length - deck->dealt ? left : (size_t)(deck->row_length - deck->dealt);
        if (deck->slots)
            deal(picks, run, deck, true);
        else
            deal(picks, run, deck, false);
    }
}

const struct dealer PER_BACKEND(even_dealer) = {workspace_size, begin, deal_rows};
