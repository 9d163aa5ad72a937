/* What rocRAND's methods share: its engines, and the uniforms in (0, 1] of their words. */
#ifndef RNGD_COMPAT_ROCRAND_ROCRAND_H
#define RNGD_COMPAT_ROCRAND_ROCRAND_H

#include "distributions/shared/block_io.h"
#include "distributions/shared/box_muller_pair.h"
#include "engines/mrg32k3a.h"

#define ROCRAND_PAIR_ENGINES "philox4x32-10", "mrg32k3a", "xorwow"
#define ROCRAND_ENGINES ROCRAND_PAIR_ENGINES, "mtgp32", "sobol32"

static inline bool is_mrg(const rngd_engine *engine)
{
    /* By name, because each back end has its own descriptor. */
    return strcmp(engine->name, PER_BACKEND(engine_mrg32k3a).name) == 0;
}

/* Reads words, and zeros after them so that whole vectors of up to four words a lane can load. */
enum {
    WORDS_PADDING = 4 * LANES64
};
static inline rngd_status read_padded(rngd_gen *gen, uint32_t *words, size_t count)
{
    memset(words + count, 0, WORDS_PADDING * sizeof *words);
    return gen_read(gen, words, count);
}

/* The uniform of one word. */
SIMD_INLINE vf64 rocrand_unit(vu64 word, bool mrg, bool single)
{
    return mrg ? rounded(mrg_raw_value(word_as_real(word)) * MRG_INVERSE_M1, single)
               : unit_of_word(word, single);
}

#endif
