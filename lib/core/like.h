/* What a replayed library is. Under `like`, its replays take the place of our methods. */
#ifndef RNGD_CORE_LIKE_H
#define RNGD_CORE_LIKE_H

#include "core/block.h"

enum {
    TYPED_SEED_WORDS = 1024
};

/* A seed as it was written: each number in turn, low word first, in as few words as hold it. */
struct typed_seed {
    size_t numbers, length;
    bool is_list, is_negative;
    uint32_t words[TYPED_SEED_WORDS];
};

/*
 * Consecutive values of a draw. Value i has params[p][i * step], unless parameter p is a list. The
 * step is 0, or else 1 in a run of at most BLOCK_VALUES.
 */
struct run {
    rngd_draw *draw;
    size_t count, step;
    const union scalar *params[COLUMNS_MAX];
};

struct replay {
    const char *distribution, *name; /* ours, and the library's */
    size_t param_count; /* it takes the first so many, and the rest keep their defaults */
    unsigned dtypes;    /* DTYPE_BIT()s */

    /* DEFINE_REPLAY() makes one from a function of one value. */
    void (*fill)(void *out, const struct run *run);

    bool refuses_arrays;

    /* Optional: refuses what the library would. */
    rngd_status (*check)(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                         rngd_error **error);

    /* Optional: the zeroed bytes at draw->workspace, and rngd_draw_work(). */
    size_t (*workspace_size)(const rngd_sampler *sampler, uint64_t count);
    uint64_t (*work)(const rngd_sampler *sampler, uint64_t count);
};

#define REPLAYS(...) ((const struct replay[]){__VA_ARGS__, {0}})

struct rngd_like {
    const char *name, *summary, *engine;
    const char *seeds; /* follows "must be" */
    bool keeps[2];     /* a normal, and a half word: indexed as the spares are */

    /* Fills in a seed of zeros. False if the library would refuse it. */
    bool (*keep_seed)(struct like_seed *kept, const struct typed_seed *typed);

    /* In place of the engine's start(). */
    void (*start)(const rngd_gen *gen, void *work);

    const struct replay *replays; /* REPLAYS() */
};

/* A keep_seed() for one number, from -below to above. */
bool like_keep_number(struct like_seed *kept, const struct typed_seed *typed, uint64_t below,
                      uint64_t above);

/* NULL if there is none. */
const struct replay *like_replay(const rngd_like *like, const rngd_distribution *distribution);

/* Checks a draw with a finished sampler. The calls below need one that passed. */
rngd_status like_check_draw(const rngd_gen *gen, const rngd_sampler *sampler, uint64_t skip,
                            uint64_t count, rngd_error **error);

size_t like_workspace_size(const rngd_draw *draw);

/* As draw_generate(). */
rngd_status like_generate(rngd_draw *draw, void *out, size_t count);

#endif
