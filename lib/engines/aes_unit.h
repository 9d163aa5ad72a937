/*
 * The ways to run AES. A back end does not settle which there are: a CPU with AVX-512 may lack
 * VAES, and one with NEON may lack AES altogether. All give the same words.
 */
#ifndef RNGD_ENGINES_AES_UNIT_H
#define RNGD_ENGINES_AES_UNIT_H

#include "core/engine.h"

struct aes_unit {
    size_t vector_bytes;
    /* Writes the words from state->position on. */
    void (*ars5_words)(const struct gen_state *state, uint32_t *words, size_t count);
    /* An engine's fill_counters(). */
    void (*ars5_counters)(uint64_t seed, const uint64_t *subsequences, const uint64_t *blocks,
                          uint32_t *words, size_t count);
};

/* The units that this CPU can run, slowest first; NULL past the last. */
const struct aes_unit *aes_unit_at(size_t index);

/* The quickest that works on one block at a time, or else on vectors no wider than this. */
const struct aes_unit *aes_unit_within(size_t vector_bytes);

#endif
