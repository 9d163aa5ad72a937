/*
 * The buffered reader of every replay.
 *
 * A Twister cannot step back, so the reader never fetches a word that will not be used: each take
 * says how many are sure to be taken, itself included. The generator then stands exactly where the
 * library's would.
 */
#ifndef RNGD_COMPAT_WORD_READER_H
#define RNGD_COMPAT_WORD_READER_H

#include "core/like.h"

/* The reader's address must not leave its function, or it would not stay in registers. */
#define READER_INLINE static inline __attribute__((always_inline))

union word_buffer {
    uint64_t wide[1024];
    uint32_t narrow[2048];
};

struct reader {
    rngd_gen *gen;
    union word_buffer *buffer;
    size_t next, end;
    bool has_half;
    uint32_t half;
};

READER_INLINE struct reader reader_open(rngd_gen *gen, union word_buffer *buffer)
{
    const struct spare *half = &gen->state.spares[RNGD_FLOAT32];
    return (struct reader){gen, buffer, 0, 0, half->owed, (uint32_t)half->position};
}

READER_INLINE void reader_close(const struct reader *reader)
{
    reader->gen->state.spares[RNGD_FLOAT32] =
        (struct spare){reader->has_half, reader->has_half ? reader->half : 0};
}

READER_INLINE size_t reader_step(struct reader *reader, size_t sure, size_t word_size)
{
    if (__builtin_expect(reader->next == reader->end, 0)) {
        const size_t room = sizeof *reader->buffer / word_size;

        reader->next = 0;
        reader->end = sure > 1 ? (sure < room ? sure : room) : 1;
        gen_read(reader->gen, reader->buffer, reader->end);
    }
    return reader->next++;
}

/* From an engine of 32-bit words. */
READER_INLINE uint32_t take_narrow(struct reader *reader, size_t sure)
{
    return reader->buffer->narrow[reader_step(reader, sure, sizeof(uint32_t))];
}

/* Two of those, the high one first. `sure` counts words. */
READER_INLINE uint64_t take_narrow_pair(struct reader *reader, size_t sure)
{
    const uint64_t high = take_narrow(reader, sure);
    return high << 32 | take_narrow(reader, sure - 1);
}

/* The Twister's authors' uniform on [0, 1): 27 bits of one word, over 26 of the next. */
READER_INLINE double take_twister_uniform(struct reader *reader, size_t sure_uniforms)
{
    const uint64_t pair = take_narrow_pair(reader, 2 * sure_uniforms);
    return (double)(int64_t)(pair >> 37 << 26 | (uint32_t)pair >> 6) * 0x1p-53;
}

/* From an engine of 64-bit words. It leaves any half that is kept. */
READER_INLINE uint64_t take_wide(struct reader *reader, size_t sure)
{
    return reader->buffer->wide[reader_step(reader, sure, sizeof(uint64_t))];
}

/* The low half of one of those, and next time the high half. `sure` counts halves. */
READER_INLINE uint32_t take_half(struct reader *reader, size_t sure)
{
    reader->has_half = !reader->has_half;
    if (!reader->has_half)
        return reader->half;

    const uint64_t word = take_wide(reader, (sure + 1) / 2);
    reader->half = (uint32_t)(word >> 32);
    return (uint32_t)word;
}

/*
 * Puts from 1 to `wanted` halves at the start of buffer->narrow, and returns how many. The reader
 * must have no words waiting.
 */
READER_INLINE size_t take_halves(struct reader *reader, size_t wanted)
{
    const size_t room = sizeof *reader->buffer / sizeof(uint64_t);
    const size_t words = wanted / 2 < room ? wanted / 2 : room;

    if (reader->has_half || words == 0) {
        const uint32_t half = take_half(reader, 1);
        reader->buffer->narrow[0] = half;
        return 1;
    }
    gen_read(reader->gen, reader->buffer, words);
    return 2 * words;
}

#endif
