/* What a replayed library is. Under `like`, its replays take the place of our methods. */
#ifndef RNGD_CORE_LIKE_H
#define RNGD_CORE_LIKE_H

#include "core/block.h"

enum {
    TYPED_SEED_WORDS = 1024,
    REPLAYS_MAX = 4,
};

/* A seed as it was written: each number in turn, low word first, in as few words as hold it. */
struct typed_seed {
    size_t numbers, length;
    bool is_list, is_negative;
    uint32_t words[TYPED_SEED_WORDS];
};

/* Consecutive values of a draw. Value i has the parameters first[i * step] and second[i * step]. */
struct run {
    rngd_draw *draw;
    size_t count, step;
    const union scalar *first, *second;
};

struct replay {
    const char *distribution, *name; /* ours, and the library's */
    unsigned dtypes;                 /* DTYPE_BIT()s */
    bool refuses_arrays;

    /* Optional: whether the value is the first parameter, and takes no words. */
    bool (*is_constant)(union scalar first, union scalar second);

    /* Optional: refuses what the library would. */
    rngd_status (*check)(const rngd_like *like, const rngd_sampler *sampler, uint64_t count,
                         rngd_error **error);

    /* Optional: the zeroed bytes at draw->workspace, and rngd_draw_work(). */
    size_t (*workspace_size)(const rngd_sampler *sampler, uint64_t count);
    uint64_t (*work)(const rngd_sampler *sampler, uint64_t count);

    void (*fill)(void *out, const struct run *run);
};

struct rngd_like {
    const char *name, *summary, *engine;
    const char *seeds; /* follows "must be" */
    bool keeps[2];     /* a normal, and a half word: indexed as the spares are */

    /* Fills in a seed of zeros. False if the library would refuse it. */
    bool (*keep_seed)(struct like_seed *kept, const struct typed_seed *typed);

    /* In place of the engine's start(). */
    void (*start)(const rngd_gen *gen, void *work);

    struct replay replays[REPLAYS_MAX];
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
