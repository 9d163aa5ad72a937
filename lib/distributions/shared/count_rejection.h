/*
 * The rejection of counts over a block. The box is tried on every lane, and the values outside it
 * are listed and tried together. A cheap estimate settles most tests, always as the exact test
 * would.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_COUNT_REJECTION_H
#define RNGD_DISTRIBUTIONS_SHARED_COUNT_REJECTION_H

#include "distributions/binomial.h"
#include "distributions/poisson.h"
#include "distributions/shared/counts.h"
#include "distributions/shared/schedules.h"

/* The parabola settles few tests of a narrow distribution, so its P(k) / P(mode) are listed
 * instead. */
enum {
    NARROW_REACH = 24
};
static const double narrow_variance = 64;

struct rejection {
    struct count_setup setup;
    struct hat hat;
    vf64 log_peak;
    const double *ratios; /* at offset + NARROW_REACH, or NULL */
};

/* Where the steps below find their parameters. */
struct counts {
    enum count_family family; /* a constant, so that each family gets loops of its own */
    const struct block *block;
    const struct rejection *fixed; /* NULL if the parameters vary */
};

/* The values of a block that are still open, and the bits with which each one's try began. */
struct open_values {
    VECTOR_ALIGNED uint64_t bits[BLOCK_VALUES]; /* indexed as the block is */
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length;
};

/* One try of each open value, indexed as the list is. */
struct tries {
    VECTOR_ALIGNED uint64_t fresh[BLOCK_VALUES], next[BLOCK_VALUES]; /* side bits */
    double offsets[BLOCK_VALUES];
    double heights[BLOCK_VALUES];
    double margins[BLOCK_VALUES]; /* of the mass over the point; not negative if it is accepted */
};

/* The set-up of values i onwards, or of a list's entries from i on. */
SIMD_INLINE struct count_setup varying_setup(struct counts counts, const uint16_t *list, size_t i)
{
    const union column *columns = counts.block->columns;

    if (counts.family == COUNT_POISSON)
        return poisson_setup_of(LOAD_OR_GATHER(f64, columns[POISSON_LAMBDA].reals, list, i));
    return binomial_setup_of(LOAD_OR_GATHER(i64, columns[BINOMIAL_N].integers, list, i),
                             LOAD_OR_GATHER(f64, columns[BINOMIAL_P].reals, list, i));
}

SIMD_INLINE struct rejection rejection_of(struct count_setup setup)
{
    return (struct rejection){.setup = setup, .hat = count_hat(&setup)};
}

SIMD_INLINE struct rejection rejection_at(struct counts counts, const uint16_t *entries)
{
    return counts.fixed ? *counts.fixed : rejection_of(varying_setup(counts, entries, 0));
}

SIMD_INLINE bool needs_ratios(const struct hat *hat)
{
    return hat->inverse_variance[0] * narrow_variance > 1;
}

/* Entries outside the support are never read. */
SIMD_INLINE void list_ratios(double ratios[2 * NARROW_REACH], const struct rejection *fixed)
{
    _Static_assert(2 * NARROW_REACH % LANES64_MAX == 0, "the ratios must be whole vectors");

    for (size_t i = 0; i < 2 * NARROW_REACH; i += LANES64) {
        vf64 offset = f64_from_u64(u64_lane_numbers() + i) - (double)NARROW_REACH;
        offset = f64_select(hat_in_support(&fixed->hat, offset), offset, f64_splat(0));
        f64_store(ratios + i, sampler_exp(count_log_mass(&fixed->setup, &fixed->hat, offset) -
                                          fixed->log_peak));
    }
}

/* P(mode + offset) / P(mode), to within *doubt. */
SIMD_INLINE vf64 look_up_ratio(const double *ratios, vf64 offset, vf64 *doubt)
{
    vi64 listed = (vi64)(f64_abs(offset) < (double)NARROW_REACH);
    vf64 ratio = f64_look_up(ratios, i64_from_small(offset + (double)NARROW_REACH) & listed);

    *doubt = f64_select(listed, ratio * 0x1p-40, f64_splat(INFINITY));
    return ratio;
}

SIMD_INLINE void propose(struct tries *tries, struct counts counts, const struct open_values *open)
{
    size_t length = open->length;

    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection at = rejection_at(counts, open->list + i);
        vf64 fresh = open_uniform_64(u64_load(tries->fresh + i)), height;
        vf64 v = open_uniform_64(u64_gather(open->bits, open->list + i));
        f64_store(tries->offsets + i, hat_place_outside_box(&at.hat, v, fresh, &height));
        f64_store(tries->heights + i, height);
    }
    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection at = rejection_at(counts, open->list + i);
        vf64 height = f64_load(tries->heights + i);
        f64_store(tries->offsets + i,
                  hat_candidate(&at.hat, f64_load(tries->offsets + i), &height));
        f64_store(tries->heights + i, height);
    }
}

SIMD_INLINE void judge(struct tries *tries, struct counts counts, const struct open_values *open)
{
    uint16_t doubtful[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length = open->length, doubts = 0;
    bool listed = counts.fixed && counts.fixed->ratios;

    for (size_t i = 0; !listed && i < length; i += LANES64)
        f64_store(tries->margins + i, sampler_log(f64_load(tries->heights + i)));

    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection at = rejection_at(counts, open->list + i);
        vf64 doubt, offset = f64_load(tries->offsets + i);
        vf64 margin =
            listed ? look_up_ratio(at.ratios, offset, &doubt) - f64_load(tries->heights + i)
                   : hat_estimate_log_ratio(&at.hat, offset, &doubt) - f64_load(tries->margins + i);
        f64_store(tries->margins + i, margin);
        doubts = worklist_add(doubtful, doubts, i, mask64_bits((vi64)(f64_abs(margin) <= doubt)),
                              LANES64);
    }

    /* Repeats at the list's end stay in, since they must be judged as the original is. */
    doubts = worklist_close(doubtful, doubts, BLOCK_VALUES);
    for (size_t i = 0; i < doubts; i += LANES64) {
        uint16_t entries[LANES64];
        EACH_LANE (lane, LANES64)
            entries[lane] = open->list[doubtful[i + lane]];

        struct rejection at = rejection_at(counts, entries);
        vf64 log_peak = counts.fixed ? at.log_peak : count_log_peak(&at.setup, &at.hat);
        f64_scatter(tries->margins, doubtful + i,
                    count_margin(&at.setup, &at.hat, log_peak,
                                 f64_gather(tries->offsets, doubtful + i),
                                 f64_gather(tries->heights, doubtful + i)));
    }
}

/* Stores the outcomes, and leaves open the values that failed. */
SIMD_INLINE void settle(int64_t *out, const struct tries *tries, struct counts counts,
                        struct open_values *open)
{
    uint16_t failed[BLOCK_VALUES + WORKLIST_SLACK], *list = open->list;
    size_t length = open->length, failures = 0;

    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection at = rejection_at(counts, list + i);
        vi64 fails;
        vf64 offset =
            count_outcome(&at.hat, f64_load(tries->offsets + i), f64_load(tries->margins + i),
                          u64_load(tries->next + i), &fails);
        i64_scatter(out, list + i, count_at(&at.setup, &at.hat, offset));
        failures = worklist_add(failed, failures, i, mask64_bits(fails), LANES64);
    }

    failures = worklist_close(failed, failures, length);
    for (size_t i = 0; i < failures; i++) {
        list[i] = list[failed[i]];
        open->bits[list[i]] = tries->next[failed[i]];
    }
    open->length = worklist_close(list, failures, counts.block->count);
}

/* Begins the first try of values i onwards. Only the lanes in `wanted` are followed up. */
SIMD_INLINE void first_try(int64_t *out, const uint64_t *b, size_t i, const struct rejection *at,
                           vi64 wanted, struct open_values *open, size_t *length)
{
    vf64 offset;
    vi64 boxed = hat_try_box(&at->hat, open_uniform_64(u64_load(b + i)), &offset);

    i64_store(out + i, count_at(&at->setup, &at->hat, offset));
    u64_store(open->bits + i, u64_load(b + i));
    *length = worklist_add(open->list, *length, i, mask64_bits(wanted & ~boxed), LANES64);
}

SIMD_INLINE void finish_tries(int64_t *out, struct counts counts, struct open_values *open,
                              size_t length)
{
    const struct block *block = counts.block;

    open->length = worklist_close(open->list, length, block->count);
    for (uint64_t t = 0; open->length > 0 && t < ATTEMPTS_MAX; t++) {
        struct tries tries;
        PER_BACKEND(side_words)
        (tries.fresh, tries.next, block, open->list, open->length,
         side_key(side_of_block(block), t));
        propose(&tries, counts, open);
        judge(&tries, counts, open);
        settle(out, &tries, counts, open);
    }
    for (size_t i = 0; i < open->length; i += LANES64) {
        struct rejection at = rejection_at(counts, open->list + i);
        i64_scatter(out, open->list + i, count_at(&at.setup, &at.hat, f64_splat(0)));
    }
}

#endif
