/*
 * Generators whose jump is slow, kept where their last draw ended, so that drawing in sequence
 * pays for one jump. The least recently used makes way. Any thread may call these.
 */
#ifndef RNGD_GENERATOR_CACHE_H
#define RNGD_GENERATOR_CACHE_H

#include <rngd.h>

/* Call before starting threads. Until then it keeps nothing. */
void generator_cache_set_capacity(size_t bytes);

/* Names a slot. Two streams of one sequence stand at different places, so each gets its own. */
uint64_t generator_cache_slot(const rngd_gen *gen, const char *client, const char *stream);

/* Both do nothing for an engine that jumps quickly. */
void generator_cache_recall(uint64_t slot, rngd_gen *gen);
void generator_cache_keep(uint64_t slot, const rngd_gen *gen);

void generator_cache_clear(void);

#endif
