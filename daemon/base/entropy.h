/* Unpredictable words, from OpenSSL. Any thread may call these; false means that it failed. */
#ifndef RNGD_ENTROPY_H
#define RNGD_ENTROPY_H

#include "base/basics.h"

/* An rngd_source, for the secure engine. The context is not used. */
bool entropy_words(void *context, uint64_t *words, size_t count);

/* One word that will be made public, such as a seed. */
bool entropy_seed(uint64_t *seed);

#endif
