/*
 * Side words, for a value that needs more bits than its own.
 *
 * Side block t = 0, 1, ... of a value is the Philox block whose counter is its b and its position,
 * under the key seed + (t + 1) SIDE_KEY_STEP. No engine words are used up, so the value stays a
 * pure function of its state; and since b is in the counter, other engines and subsequences get
 * other side words.
 *
 * A draw numbers the blocks that it is given from 0. To call other draws, it deals some out to
 * each.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_SIDE_H
#define RNGD_DISTRIBUTIONS_SHARED_SIDE_H

#include "math/philox_rounds.h"

/* The fraction of sqrt(2), made odd. It is unrelated to the steps of Philox's own round keys. */
#define SIDE_KEY_STEP UINT64_C(0x6A09E667F3BCC909)

/* Rejection gives up after this many, and returns the distribution's centre: a chance below 2^-200.
 */
enum {
    ATTEMPTS_MAX = 128
};

struct side {
    vu64 b, position;
    uint64_t key, key_step; /* of block 0, and from each block to the next */
};

struct side_bits {
    vu64 first, second;
};

SIMD_INLINE struct side side_of(uint64_t seed, vu64 b, vu64 position)
{
    return (struct side){b, position, seed + SIDE_KEY_STEP, SIDE_KEY_STEP};
}

SIMD_INLINE uint64_t side_key(struct side side, uint64_t t)
{
    return side.key + t * side.key_step;
}

/* The blocks after the first `kept`. */
SIMD_INLINE struct side side_after(struct side side, uint64_t kept)
{
    side.key = side_key(side, kept);
    return side;
}

/* Blocks part, part + parts, part + 2 parts, ... */
SIMD_INLINE struct side side_part(struct side side, uint64_t part, uint64_t parts)
{
    side = side_after(side, part);
    side.key_step *= parts;
    return side;
}

/* The side of a second value, whose b came from this one's side. Its blocks are all its own. */
SIMD_INLINE struct side side_with_bits(struct side side, vu64 b)
{
    side.b = b;
    return side;
}

SIMD_INLINE struct philox_counter side_counter(vu64 b, vu64 position)
{
    return (struct philox_counter){b, b >> 32, position, position >> 32};
}

SIMD_INLINE struct side_bits side_bits_of(struct philox_counter encrypted)
{
    return (struct side_bits){u64_join32(encrypted.c0, encrypted.c1),
                              u64_join32(encrypted.c2, encrypted.c3)};
}

SIMD_INLINE struct side_bits side_block(struct side side, uint64_t t)
{
    struct philox_counter x = side_counter(side.b, side.position);
    struct philox_keys keys;

    philox_expand_key(&keys, side_key(side, t));
    philox_encrypt(&x, 1, &keys);
    return side_bits_of(x);
}

#endif
