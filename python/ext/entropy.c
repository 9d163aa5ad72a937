/* What comes from the kernel: the words of `secure`, and a new seed in a forked child. */
#include "ext.h"

#include <inttypes.h>
#include <sys/random.h>

enum {
    /* MRG32k3a refuses a few seeds in 2^32, so a random one gets another try. */
    SEED_TRIES = 4
};

bool kernel_words(void *unused, uint64_t *words, size_t count)
{
    const size_t most = 32; /* getentropy() gives up to 256 bytes */

    (void)unused;
    for (size_t i = 0; i < count; i += most) {
        if (getentropy(words + i, (count - i < most ? count - i : most) * sizeof *words) != 0)
            return false;
    }
    return true;
}

/* The same place under another seed. It has no spares and no children yet. */
static rngd_status with_new_seed(rngd_gen **renewed, const rngd_gen *gen)
{
    char state[RNGD_STATE_MAX];
    uint64_t seed;

    if (!kernel_words(NULL, &seed, 1))
        return RNGD_ESOURCE;

    const int length = snprintf(
        state, sizeof state, "engine=%s&seed=%" PRIu64 "&subsequence=%" PRIu64 "&position=%" PRIu64,
        rngd_engine_name(rngd_gen_engine(gen)), seed, rngd_gen_subsequence(gen),
        rngd_gen_position(gen));
    if (rngd_gen_dimensions(gen) > 0)
        snprintf(state + length, sizeof state - (size_t)length, "&dimensions=%" PRIu32,
                 rngd_gen_dimensions(gen));
    return rngd_gen_parse(renewed, state, NULL);
}

rngd_status source_renew_seed(struct source *source)
{
    rngd_status status = RNGD_EINVAL;
    rngd_gen *renewed = NULL;

    if (!source_has_parents_seed(source))
        return RNGD_OK;
    ahead_drop(source);
    for (int tries = 0; status == RNGD_EINVAL && tries < SEED_TRIES; tries++)
        status = with_new_seed(&renewed, source->gen);
    if (status == RNGD_OK) {
        source_replace(source, renewed);
        source->forks_at_seeding = process_forks;
    }
    return status;
}
