/* What the replays of integers and permutation share: trying until a number is accepted. */
#ifndef RNGD_COMPAT_LIKE_INTEGERS_H
#define RNGD_COMPAT_LIKE_INTEGERS_H

#include "compat/word_reader.h"

#define INT64_ONLY DTYPE_BIT(RNGD_INT64)
#define INT64_AND_UINT64 (DTYPE_BIT(RNGD_INT64) | DTYPE_BIT(RNGD_UINT64))

/* One try for a number from 0 to span, of `sure` that are wanted. False if it is rejected. */
typedef bool attempt(struct reader *reader, uint64_t span, size_t sure, uint64_t *number);

/* All ones, up to the highest bit of a span above 0. */
static inline uint64_t mask_over(uint64_t span)
{
    return UINT64_MAX >> __builtin_clzll(span);
}

static inline bool bounds_are_equal(union scalar min, union scalar max)
{
    return min.natural == max.natural;
}

/* A rejected number is overwritten by the next, which spares a branch that cannot be predicted. */
READER_INLINE void attempt_integers(uint64_t *out, const struct run *run, attempt *try_one)
{
    union word_buffer buffer;
    struct reader reader = reader_open(run->draw->gen, &buffer);
    const uint64_t min = run->first->natural, span = run->second->natural - min;
    const size_t count = run->count;
    uint64_t number;

    for (size_t i = run->step ? count : 0; i < count;) {
        const bool accepted = try_one(&reader, span, count - i, &number);
        out[i] = min + number;
        i += accepted;
    }
    for (size_t i = run->step ? 0 : count; i < count;) {
        const uint64_t least = run->first[i].natural;
        const bool accepted = try_one(&reader, run->second[i].natural - least, count - i, &number);
        out[i] = least + number;
        i += accepted;
    }
    reader_close(&reader);
}

/* The places that steps of a shuffle pick: the first from 0 to top, the next to top - 1, ... */
READER_INLINE void attempt_places(rngd_gen *gen, uint32_t *places, uint32_t top, size_t count,
                                  attempt *try_one)
{
    union word_buffer buffer;
    struct reader reader = reader_open(gen, &buffer);
    uint64_t number;

    for (size_t i = 0; i < count;) {
        const bool accepted = try_one(&reader, (uint32_t)(top - i), count - i, &number);
        places[i] = (uint32_t)number;
        i += accepted;
    }
    reader_close(&reader);
}

#endif
