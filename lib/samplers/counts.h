/* The kernels of binomial and Poisson counts, which choose between inversion and rejection. */
#ifndef RNGD_SAMPLERS_COUNTS_H
#define RNGD_SAMPLERS_COUNTS_H

#include "samplers/count_rejection.h"

SIMD_INLINE vi64 suits_inversion(const struct trials *trials)
{
    return (vi64)(mean_count(trials) < INVERSION_LIMIT);
}

struct prepared {
    struct trials trials;
    union {
        struct table table;
        struct {
            struct rejection rejection;
            double ratios[2 * NARROW_REACH];
        };
    };
};

static void prepare_counts(rngd_sampler *sampler)
{
    struct prepared prepared;

    prepared.trials = fixed_trials(sampler);
    if (mask64_any(suits_inversion(&prepared.trials))) {
        struct masses first = first_mass(&prepared.trials);
        tabulate(&prepared.table, &first);
    } else {
        prepared.rejection = rejection_of(prepared.trials);
        prepared.rejection.log_peak =
            log_mass(&prepared.trials, &prepared.rejection.hat, f64_splat(0));
        if (is_narrow(&prepared.rejection))
            list_ratios(prepared.ratios, &prepared.rejection);
    }
    SAVE_PREPARED(sampler, prepared);
}

static void fill_counts(void *out, const struct block *block)
{
    const struct block in = *block;
    struct prepared prepared;

    LOAD_PREPARED(prepared, in.sampler);
    if (mask64_any(suits_inversion(&prepared.trials))) {
        int64_t origin = successes(&prepared.trials, u64_splat(0))[0];
        int64_t sign = successes(&prepared.trials, u64_splat(1))[0] - origin;
        look_up(out, block, &prepared.table, origin, sign);
        return;
    }

    struct rejection law = prepared.rejection;
    struct open_values open;
    size_t length = 0;

    law.ratios = is_narrow(&law) ? prepared.ratios : NULL;
    for (size_t i = 0; i < in.count; i += LANES64)
        first_try(out, in.b, i, &law, i64_splat(-1), &open, &length);
    finish_tries(out, &in, &law, &open, length);
}

static void fill_varying_counts(void *out, const struct block *block)
{
    const struct block in = *block;
    uint16_t small[BLOCK_VALUES + WORKLIST_SLACK];
    struct open_values open;
    size_t length = 0, small_length = 0;

    for (size_t i = 0; i < in.count; i += LANES64) {
        struct trials trials = load_trials(&in, i);
        vi64 inverted = suits_inversion(&trials);
        small_length = worklist_add(small, small_length, i, mask64_bits(inverted), LANES64);
        if (!mask64_all(inverted)) {
            struct rejection law = rejection_of(trials);
            first_try(out, in.b, i, &law, ~inverted, &open, &length);
        }
    }
    finish_tries(out, &in, NULL, &open, length);

    small_length = worklist_close(small, small_length, in.count);
    for (size_t i = 0; i < small_length; i += LANES64) {
        struct trials trials = gather_trials(&in, small + i);
        vu64 k = invert(first_mass(&trials), u64_gather(in.b, small + i));
        i64_scatter(out, small + i, successes(&trials, k));
    }
}

#endif
