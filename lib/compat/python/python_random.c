/* Python's module random. */
#include "compat/like_deck.h"
#include "compat/like_integers.h"
#include "compat/like_reals.h"
#include "compat/likes.h"

static bool keep_seed(struct like_seed *kept, const struct typed_seed *typed)
{
    return like_keep_number(kept, typed, UINT64_MAX, UINT64_MAX);
}

/* The sign does not count. */
static void start(const rngd_gen *gen, void *work)
{
    const uint32_t *key = gen->like_seed.words;
    gen->engine->start_from_key(key, key[1] ? 2 : 1, work);
}

static void gauss_pairs(struct reader *reader, double *cosines, double *sines, size_t count)
{
    box_muller_pairs(reader, cosines, sines, count, take_twister_uniform);
}

static void standard_normals(struct reader *reader, double *z, size_t count)
{
    normals_from_pairs(reader, z, count, gauss_pairs);
}

static void normals(void *out, const struct run *run)
{
    scale_normals(out, run, standard_normals);
}

/* As many bits as span + 1 has, which may be 65: the low word first, and the top of the last. */
READER_INLINE bool try_bits(struct reader *reader, uint64_t span, uint64_t *number)
{
    const uint64_t low = take_narrow(reader);

    if (span < UINT32_MAX) {
        *number = low >> __builtin_clz((uint32_t)span + 1);
        return *number <= span;
    }

    const uint64_t high = take_narrow(reader);
    if (span == UINT64_MAX) {
        *number = high << 32 | low;
        return take_narrow(reader) >> 31 == 0;
    }
    *number = high >> __builtin_clzll(span + 1) << 32 | low;
    return *number <= span;
}

static void integers(void *out, const struct run *run)
{
    attempt_integers(out, run, try_bits, IS_DRAWN);
}

static void pick(const rngd_draw *draw, uint32_t *places, uint32_t top, size_t count)
{
    attempt_places(draw, places, top, count, try_bits);
}

static void permutation(void *out, const struct run *run)
{
    deck_deal(out, run, pick, DEAL_FROM_BOTTOM);
}

const struct rngd_like like_python = {
    .name = "python",
    .summary = "Python's random.seed(seed)",
    .engine = "mt19937",
    .seeds = "a whole number below 2^64 in size",
    .keeps[RNGD_FLOAT64] = true,
    .keep_seed = keep_seed,
    .start = start,
    .replays = REPLAYS({"uniform", "uniform", 2, FLOAT64_ONLY, .fill = twister_uniforms,
                        .check = check_uniform_width},
                       {"normal", "gauss", 2, FLOAT64_ONLY, .fill = normals},
                       {"integers", "randint", 2, INT64_AND_UINT64, .fill = integers},
                       SHUFFLE_REPLAY("shuffle", permutation)),
};
