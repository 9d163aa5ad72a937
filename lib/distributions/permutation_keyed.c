/*
 * Shuffles in constant memory. Each is a bijection of 0 to n - 1, chosen by a key of 128 bits.
 *
 * Up to KEYED_TABLE_MAX it is a table, shuffled by Fisher and Yates's method: a Feistel network
 * mixes halves of a few bits too slowly. Above that, x is high 2^h + low, and each round adds a
 * hash of one to the other, modulo its range. A result of n or more goes through again, which is
 * rare. A last bit of the key swaps 0 and 1, so that the parity is even whatever the rounds do.
 */
#include "core/advance.h"
#include "distributions/permutation.h"
#include "distributions/shared/bits.h"
#include "distributions/shared/side.h"

enum {
    KEYED_TABLE_MAX = 256,
    FEISTEL_ROUNDS = 12
};

struct keyed_shuffle {
    uint64_t n, highs; /* the high part is below this */
    unsigned low_bits;
    union {
        uint64_t keys[FEISTEL_ROUNDS + 1]; /* the last decides the swap */
        uint8_t table[KEYED_TABLE_MAX];
    };
};

/* The first `count` of the key's own numbers. There must be room for 2 LANES64 more. */
SIMD_INLINE void expand_shuffle_key(uint64_t *numbers, size_t count, const uint64_t key[2],
                                    uint64_t n)
{
    for (size_t i = 0; i < count; i += 2 * LANES64) {
        const struct side_bits pairs =
            side_block(side_of(key[0] + n, u64_splat(key[1]), u64_lane_numbers() + i / 2), 0);
        EACH_LANE (lane, LANES64) {
            numbers[i + 2 * lane] = pairs.first[lane];
            numbers[i + 2 * lane + 1] = pairs.second[lane];
        }
    }
}

LAW void keyed_shuffle_set_up(struct keyed_shuffle *shuffle, const uint64_t key[2], uint64_t n)
{
    uint64_t numbers[KEYED_TABLE_MAX + 2 * LANES64];

    shuffle->n = n;
    expand_shuffle_key(numbers, n <= KEYED_TABLE_MAX ? n : FEISTEL_ROUNDS + 1, key, n);
    if (n <= KEYED_TABLE_MAX) {
        for (size_t i = 0; i < n; i++) {
            const size_t j = (size_t)((numbers[i] >> 8) * (i + 1) >> 56);
            shuffle->table[i] = shuffle->table[j];
            shuffle->table[j] = (uint8_t)i;
        }
        return;
    }
    shuffle->low_bits = (65 - (unsigned)__builtin_clzll(n - 1)) / 2;
    shuffle->highs = ((n - 1) >> shuffle->low_bits) + 1;
    for (size_t round = 0; round <= FEISTEL_ROUNDS; round++)
        shuffle->keys[round] = numbers[round];
}

struct halves {
    vu64 high, low;
};

SIMD_INLINE struct halves halves_of(const struct keyed_shuffle *shuffle, vu64 x)
{
    return (struct halves){x >> shuffle->low_bits, x & ((UINT64_C(1) << shuffle->low_bits) - 1)};
}

SIMD_INLINE vu64 halves_joined(const struct keyed_shuffle *shuffle, struct halves x)
{
    return x.high << shuffle->low_bits | x.low;
}

/* Philox's multipliers. The hash is the low 32 bits. */
SIMD_INLINE vu64 round_hash(vu64 half, uint64_t key)
{
    const vu64 p = u64_mul32(half ^ key, u64_splat(0xD2511F53));
    const vu64 q = u64_mul32(p ^ p >> 32 ^ key >> 32, u64_splat(0xCD9E8D57));

    return q ^ q >> 32;
}

/* Rounds `round` and `round` + 1. */
SIMD_INLINE struct halves feistel_rounds(const struct keyed_shuffle *shuffle, struct halves x,
                                         size_t round)
{
    const vu64 highs = u64_splat(shuffle->highs);
    const vu64 sum = x.high + (u64_mul32(round_hash(x.low, shuffle->keys[round]), highs) >> 32);

    x.high = sum - (highs & ~(vu64)((vi64)highs > (vi64)sum));
    x.low = (x.low + round_hash(x.high, shuffle->keys[round + 1])) &
            ((UINT64_C(1) << shuffle->low_bits) - 1);
    return x;
}

/* From what one pass of the rounds gave. */
SIMD_INLINE vu64 feistel_finish(const struct keyed_shuffle *shuffle, vu64 x)
{
    for (vi64 outside; mask64_any(outside = (vi64)x > (int64_t)(shuffle->n - 1));) {
        struct halves again = halves_of(shuffle, x);
        for (size_t round = 0; round < FEISTEL_ROUNDS; round += 2)
            again = feistel_rounds(shuffle, again, round);
        x ^= (x ^ halves_joined(shuffle, again)) & (vu64)outside;
    }
    return x ^ ((vu64)((vi64)x < 2) & shuffle->keys[FEISTEL_ROUNDS] & 1);
}

/* ---- Rows: each takes a key from the engine, and no other words */

enum {
    KEY_BITS = 128
};

struct keyed_row {
    uint64_t number; /* in the whole draw, from 1 */
    struct keyed_shuffle shuffle;
};

static uint64_t row_length_of(const rngd_sampler *sampler)
{
    return sampler->row_length ? sampler->row_length : UINT64_MAX;
}

/* A row's first value takes its key. */
bool PER_BACKEND(keyed_advance)(const rngd_sampler *sampler, const rngd_engine *engine,
                                struct gen_state *state, uint64_t count)
{
    const uint64_t rows = count ? (count - 1) / row_length_of(sampler) + 1 : 0;
    return advance_by_words(engine, state, rows, KEY_BITS / engine->word_bits);
}

size_t PER_BACKEND(keyed_workspace_size)(const rngd_sampler *sampler, uint64_t count)
{
    (void)sampler;
    return count ? sizeof(struct keyed_row) : 0;
}

static rngd_status open_row(const rngd_draw *draw, uint64_t number, bool is_under_way)
{
    const size_t words = KEY_BITS / draw->gen->engine->word_bits;
    struct keyed_row *row = draw->workspace;
    uint64_t key[2];

    if (is_under_way && row->number == number)
        return RNGD_OK;
    if (is_under_way && !(draw->gen->engine->flags & RNGD_ENGINE_OUTSIDE))
        draw->gen->state.position -= words;

    rngd_status status = gen_read(draw->gen, key, words);
    if (status == RNGD_OK) {
        row->number = number;
        keyed_shuffle_set_up(&row->shuffle, key, size_of_deck(draw->sampler));
    }
    return status;
}

/* A pass for each pair of rounds, since one value's chain is too long for the CPU to overlap. */
static void encrypt_block(int64_t *out, const struct keyed_shuffle *given, uint64_t first,
                          size_t count)
{
    const struct keyed_shuffle shuffle = *given;
    const vi64 last = i64_splat((int64_t)(first + count - 1));
    const size_t vectors = (count + LANES64 - 1) / LANES64;
    struct halves x[BLOCK_VALUES / LANES64];
    vu64 values[BLOCK_VALUES / LANES64];

    /* A lane past the end could start outside the range, and never come back into it. */
    for (size_t i = 0; i < vectors; i++) {
        const vu64 index = u64_lane_numbers() + first + i * LANES64;
        x[i] = halves_of(&shuffle, index & (vu64)((vi64)((vu64)last - index) > -1));
    }
    for (size_t round = 0; round < FEISTEL_ROUNDS; round += 2)
        for (size_t i = 0; i < vectors; i++)
            x[i] = feistel_rounds(&shuffle, x[i], round);
    for (size_t i = 0; i < vectors; i++)
        values[i] = feistel_finish(&shuffle, halves_joined(&shuffle, x[i]));
    memcpy(out, values, count * sizeof *out);
}

static void write_values(int64_t *out, const struct keyed_shuffle *shuffle, uint64_t first,
                         size_t count)
{
    for (size_t i = 0; shuffle->n <= KEYED_TABLE_MAX && i < count; i++)
        out[i] = shuffle->table[first + i];
    for (size_t i = 0; shuffle->n > KEYED_TABLE_MAX && i < count; i += BLOCK_VALUES)
        encrypt_block(out + i, shuffle, first + i,
                      count - i < BLOCK_VALUES ? count - i : BLOCK_VALUES);
}

rngd_status PER_BACKEND(keyed_generate)(rngd_draw *draw, void *out, size_t count)
{
    const uint64_t length = row_length_of(draw->sampler);
    const struct keyed_row *row = draw->workspace;

    for (size_t done = 0, piece; done < count; done += piece) {
        const uint64_t index = draw_next_index(draw) + done, first = index % length;

        rngd_status status = open_row(draw, index / length + 1, first > 0);
        if (status != RNGD_OK)
            return status;
        piece = count - done < length - first ? count - done : (size_t)(length - first);
        write_values((int64_t *)out + done, &row->shuffle, first, piece);
    }
    return RNGD_OK;
}
