/* Shuffles in constant memory: each row takes a key from the engine, and no other words. */
#include "laws/keyed_shuffle_law.h"
#include "methods/shuffle.h"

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
