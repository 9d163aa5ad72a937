/*
 * The widest vector of any back end. Every padding and slack derives from this, so code that is
 * compiled once suits them all, and they can share a generator's working state.
 */
#ifndef RNGD_SIMD_LANE_LIMITS_H
#define RNGD_SIMD_LANE_LIMITS_H

#define VECTOR_BYTES_MAX 64

enum {
    LANES32_MAX = VECTOR_BYTES_MAX / 4,
    LANES64_MAX = VECTOR_BYTES_MAX / 8,
};

/* For an array of whole vectors, so that none straddles a cache line. */
#define VECTOR_ALIGNED _Alignas(VECTOR_BYTES_MAX)

#endif
