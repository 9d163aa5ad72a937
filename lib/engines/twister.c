/*
 * Reading and jumping a Twister.
 *
 * With F the characteristic polynomial and g = t^J mod F, the window J words on is the sum of the
 * windows i words on, over the terms t^i of g (Haramoto and others, 2008). F is found afresh from
 * the words themselves: that is a small part of a jump, and saves a table for each of 514 engines.
 */
#include "engines/twister.h"

#include <stdlib.h>
#include <string.h>

#include "engines/gf2.h"

enum {
    LIMBS_MAX = GF2_LIMBS(19937),
    /* Up to here, stepping is quicker than a jump. */
    STEPS_MAX = 1 << 22,
};

struct jump {
    uint64_t terms[2 * LIMBS_MAX + GF2_TERMS_PADDING];
    uint64_t modulus[LIMBS_MAX], power[LIMBS_MAX], scratch[GF2_SCRATCH(LIMBS_MAX)];
    union twister_words window, discarded;
    unsigned char two_windows[2 * sizeof(union twister_words)];
};

size_t PER_BACKEND(twister_work_size)(const struct gen_state *state)
{
    (void)state;
    return sizeof(struct twister_work);
}

void PER_BACKEND(twister_fill)(const struct gen_state *state, void *memory, void *words,
                               size_t count)
{
    struct twister_work *work = memory;
    const struct twister *twister = work->twister;
    const size_t word_size = twister->word_size, window_size = twister->window_words * word_size;
    unsigned char *out = words;

    for (size_t left = count * word_size, size; left > 0; left -= size, out += size) {
        if (work->unread == 0 && left >= window_size + TWISTER_SLACK_BYTES) {
            twister->renew(state, &work->window, out);
            size = window_size;
            continue;
        }
        if (work->unread == 0) {
            twister->renew(state, &work->window, &work->output);
            work->unread = twister->window_words;
        }
        size_t ready = work->unread * word_size;
        size = left < ready ? left : ready;
        memcpy(out, work->output.bytes + window_size - ready, size);
        work->unread -= size / word_size;
    }
}

/* Notes the lowest bit of each of the words that follow jump->window, latest first. */
static void collect_terms(struct jump *jump, const struct twister *twister,
                          const struct gen_state *state, size_t count)
{
    memset(jump->terms, 0, sizeof jump->terms);
    while (count > 0) {
        twister->renew(state, &jump->window, &jump->discarded);
        for (size_t i = 0; i < twister->window_words && count > 0; i++) {
            uint64_t bit = jump->window.bytes[i * twister->word_size] & 1;
            count--;
            jump->terms[count / 64] |= bit << count % 64;
        }
    }
}

/* Sums the windows that jump->power picks, counting from jump->window. */
static void sum_windows(union twister_words *sum, struct jump *jump, const struct twister *twister,
                        const struct gen_state *state, size_t count)
{
    const size_t size = twister->window_words * twister->word_size;

    memset(sum, 0, sizeof *sum);
    for (size_t first = 0; first < count; first += twister->window_words) {
        memcpy(jump->two_windows, &jump->window, size);
        twister->renew(state, &jump->window, &jump->discarded);
        memcpy(jump->two_windows + size, &jump->window, sizeof jump->window);
        for (size_t i = 0; i < twister->window_words && first + i < count; i++) {
            if (gf2_bit(jump->power, first + i))
                gf2_add(sum, jump->two_windows + i * twister->word_size, size);
        }
    }
}

static rngd_status jump_window(const struct twister *twister, const struct gen_state *state,
                               union twister_words *window, uint64_t distance)
{
    const size_t limbs = GF2_LIMBS(twister->degree);
    struct jump *jump = malloc(sizeof *jump);
    if (!jump)
        return RNGD_ENOMEM;

    jump->window = *window;
    collect_terms(jump, twister, state, 128 * limbs);
    PER_BACKEND(gf2_find_modulus)(jump->modulus, jump->terms, limbs, jump->scratch);
    PER_BACKEND(gf2_power)(jump->power, distance, 0, jump->modulus, limbs, jump->scratch);
    jump->window = *window;
    sum_windows(window, jump, twister, state, 64 * limbs);
    free(jump);
    return RNGD_OK;
}

rngd_status PER_BACKEND(twister_jump)(const struct gen_state *state, void *memory, uint64_t from,
                                      uint64_t to)
{
    struct twister_work *work = memory;
    const struct twister *twister = work->twister;
    uint64_t distance = to - from;

    if (distance > STEPS_MAX) {
        rngd_status status = jump_window(twister, state, &work->window, distance - work->unread);
        if (status == RNGD_OK)
            work->unread = 0;
        return status;
    }
    while (distance > work->unread) {
        distance -= work->unread;
        twister->renew(state, &work->window, &work->output);
        work->unread = twister->window_words;
    }
    work->unread -= (size_t)distance;
    return RNGD_OK;
}
