/* The engine for secrets. The library does no I/O, so its caller supplies the words. */
#include "core/engine.h"
#include "simd/simd.h"

const struct rngd_engine PER_BACKEND(engine_secure) = {
    .name = "secure",
    .summary = "Words from a cryptographic source (OpenSSL, in the daemon), with no seed, replay "
               "or streams; the only engine fit for secrets",
    .word_bits = 64,
    .flags = RNGD_ENGINE_OUTSIDE,
};
