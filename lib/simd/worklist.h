/*
 * Rare cases without idle lanes: one pass lists the elements that need more work, and the next
 * gathers those into full vectors.
 */
#ifndef RNGD_SIMD_WORKLIST_H
#define RNGD_SIMD_WORKLIST_H

#include "simd/simd.h"

/* A list needs this much room beyond its longest length. */
enum {
    WORKLIST_SLACK = LANES32_MAX
};

#ifndef SIMD_COMPRESSES
/* Appends first + i for each bit i of the `lanes` in `bits`, without a branch. Gives the length. */
SIMD_INLINE size_t worklist_add(uint16_t *list, size_t length, size_t first, unsigned bits,
                                unsigned lanes)
{
    /* The places of a nibble's set bits, as four uint16_t. */
    static const uint64_t places[16] = {
        0x0, 0x0,     0x1,     0x10000,     0x2,     0x20000,     0x20001,     0x200010000,
        0x3, 0x30000, 0x30001, 0x300010000, 0x30002, 0x300020000, 0x300020001, 0x3000200010000,
    };
    static const uint8_t set_bits[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

    UNROLLED_FOR (quad, (lanes + 3) / 4) {
        unsigned nibble = bits >> 4 * quad & 15;
        uint64_t entries = places[nibble] + (first + 4 * quad) * 0x0001000100010001;
        __builtin_memcpy(list + length, &entries, sizeof entries);
        length += set_bits[nibble];
    }
    return length;
}
#endif

/*
 * Drops entries from `end` up, which came from padding lanes, and repeats the last one to fill a
 * vector of 32-bit lanes, or two of 64. Gives the length without the repeats.
 */
SIMD_INLINE size_t worklist_close(uint16_t *list, size_t length, size_t end)
{
    while (length > 0 && list[length - 1] >= end)
        length--;

    uint16_t __attribute__((vector_size(2 * LANES64 * sizeof *list))) repeats = {0};
    if (length > 0)
        repeats += list[length - 1];
    __builtin_memcpy(list + length, &repeats, sizeof repeats);
    return length;
}

/* The values of a vector: those from i on, or those that a list's entries from i on name. */
#define LOAD_OR_GATHER(name, from, list, i) \
    ((list) ? name##_gather(from, (list) + (i)) : name##_load((from) + (i)))

/*
 * Defines NAME_gather and NAME_scatter, which move the elements that a list names. Going through
 * an array beats moving each lane to or from its place in a register.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define WORKLIST_DEFINE_MOVES(name, element, lanes)                               \
    SIMD_INLINE v##name name##_gather(const element *from, const uint16_t *list)  \
    {                                                                             \
        element values[lanes];                                                    \
        EACH_LANE (lane, lanes)                                                   \
            values[lane] = from[list[lane]];                                      \
        return name##_load(values);                                               \
    }                                                                             \
    SIMD_INLINE void name##_scatter(element *to, const uint16_t *list, v##name x) \
    {                                                                             \
        element values[lanes];                                                    \
        name##_store(values, x);                                                  \
        __asm__("" : "+m"(values));                                               \
        EACH_LANE (lane, lanes)                                                   \
            to[list[lane]] = values[lane];                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

WORKLIST_DEFINE_MOVES(f64, double, LANES64)
WORKLIST_DEFINE_MOVES(i64, int64_t, LANES64)
WORKLIST_DEFINE_MOVES(u64, uint64_t, LANES64)
WORKLIST_DEFINE_MOVES(f32, float, LANES32)
WORKLIST_DEFINE_MOVES(u32, uint32_t, LANES32)

/* The entries themselves. */
SIMD_INLINE vu64 worklist_entries(const uint16_t *list)
{
    uint64_t entries[LANES64];
    EACH_LANE (lane, LANES64)
        entries[lane] = list[lane];
    return u64_load(entries);
}

#endif
