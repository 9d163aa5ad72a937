/* Binomial and Poisson counts, which go by inversion or by rejection. */
#include "distributions/shared/count_rejection.h"
#include "distributions/shared/count_table.h"
#include "distributions/shared/schedules.h"

union prepared {
    struct count_table table;
    struct {
        struct hat hat;
        vf64 log_peak;
        double ratios[2 * NARROW_REACH];
    };
};

SIMD_INLINE struct count_setup fixed_setup(const rngd_sampler *sampler, enum count_family family)
{
    const struct argument *arguments = sampler->arguments;

    if (family == COUNT_POISSON)
        return poisson_setup_of(f64_splat(arguments[POISSON_LAMBDA].value.real));
    return binomial_setup_of(i64_splat(arguments[BINOMIAL_N].value.integer),
                             f64_splat(arguments[BINOMIAL_P].value.real));
}

SIMD_INLINE void prepare(rngd_sampler *sampler, enum count_family family)
{
    const struct count_setup setup = fixed_setup(sampler, family);
    union prepared prepared;

    if (mask64_any(count_suits_inversion(&setup))) {
        struct masses first = count_first_mass(&setup);
        tabulate_counts(&prepared.table, &first);
    } else {
        struct rejection fixed = rejection_of(setup);
        prepared.hat = fixed.hat;
        prepared.log_peak = fixed.log_peak = count_log_peak(&setup, &fixed.hat);
        if (needs_ratios(&fixed.hat))
            list_ratios(prepared.ratios, &fixed);
    }
    SAVE_PREPARED(sampler, prepared);
}

/* Writes origin + sign * k for each value. */
SIMD_INLINE void look_up(int64_t *restrict out, const struct block *block,
                         const struct count_table *table, int64_t origin, int64_t sign)
{
    const uint64_t *bits = block->b;

    for (size_t i = 0, count = block->count; i < count; i++)
        out[i] = origin + sign * (int64_t)look_up_count(table, bits[i]);
}

SIMD_INLINE void fill(int64_t *out, const struct block in, enum count_family family)
{
    const struct count_setup setup = fixed_setup(in.sampler, family);
    union prepared prepared;

    LOAD_PREPARED(prepared, in.sampler);
    if (mask64_any(count_suits_inversion(&setup))) {
        int64_t origin = count_successes(&setup, u64_splat(0))[0];
        look_up(out, &in, &prepared.table, origin,
                count_successes(&setup, u64_splat(1))[0] - origin);
        return;
    }

    const struct rejection fixed = {setup, prepared.hat, prepared.log_peak,
                                    needs_ratios(&prepared.hat) ? prepared.ratios : NULL};
    struct open_values open;
    size_t length = 0;

    for (size_t i = 0; i < in.count; i += LANES64)
        first_try(out, in.b, i, &fixed, i64_splat(-1), &open, &length);
    finish_tries(out, (struct counts){family, &in, &fixed}, &open, length);
}

SIMD_INLINE void fill_varying(int64_t *out, const struct block in, enum count_family family)
{
    const struct counts counts = {family, &in, NULL};
    uint16_t small[BLOCK_VALUES + WORKLIST_SLACK];
    struct open_values open;
    size_t length = 0, small_length = 0;

    for (size_t i = 0; i < in.count; i += LANES64) {
        struct count_setup setup = varying_setup(counts, NULL, i);
        vi64 inverted = count_suits_inversion(&setup);
        small_length = worklist_add(small, small_length, i, mask64_bits(inverted), LANES64);
        if (!mask64_all(inverted)) {
            struct rejection at = rejection_of(setup);
            first_try(out, in.b, i, &at, ~inverted, &open, &length);
        }
    }
    finish_tries(out, counts, &open, length);

    small_length = worklist_close(small, small_length, in.count);
    for (size_t i = 0; i < small_length; i += LANES64) {
        struct count_setup setup = varying_setup(counts, small, i);
        i64_scatter(out, small + i,
                    count_by_inversion(&setup, u64_gather(in.b, small + i), i64_splat(-1)));
    }
}

#define DEFINE_SCHEDULE(name, family)                                                  \
    static void prepare_##name(rngd_sampler *sampler)                                  \
    {                                                                                  \
        prepare(sampler, family);                                                      \
    }                                                                                  \
    static void fill_##name(void *out, const struct block *block)                      \
    {                                                                                  \
        fill(out, *block, family);                                                     \
    }                                                                                  \
    static void fill_varying_##name(void *out, const struct block *block)              \
    {                                                                                  \
        fill_varying(out, *block, family);                                             \
    }                                                                                  \
    const struct schedule PER_BACKEND(name##_schedule) = {prepare_##name, fill_##name, \
                                                          fill_varying_##name}

DEFINE_SCHEDULE(binomial, COUNT_BINOMIAL);
DEFINE_SCHEDULE(poisson, COUNT_POISSON);
