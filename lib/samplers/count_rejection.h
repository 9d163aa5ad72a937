/* Binomial and Poisson counts of a larger mean: Hoermann's transformed rejection, on a block. */
#ifndef RNGD_SAMPLERS_COUNT_REJECTION_H
#define RNGD_SAMPLERS_COUNT_REJECTION_H

#include <stdalign.h>

#include "math/exp.h"
#include "samplers/count_law.h"
#include "samplers/side.h"

/* The parabola settles few tests of a narrow law, so its P(k) / P(mode) are listed instead. */
enum {
    NARROW_REACH = 24,
    NARROW_VARIANCE = 64
};

struct rejection {
    struct trials trials;
    struct hat hat;
    vf64 log_peak;
    const double *ratios; /* at offset + NARROW_REACH, or NULL */
};

/* The values of a block that are still open, and the bits with which each one's try began. */
struct open_values {
    alignas(64) uint64_t bits[BLOCK_VALUES]; /* indexed as the block is */
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length;
};

SIMD_INLINE struct rejection rejection_of(struct trials trials)
{
    return (struct rejection){.trials = trials, .hat = hat_over(&trials)};
}

SIMD_INLINE vi64 value_at(const struct rejection *law, vf64 offset)
{
    return successes(&law->trials,
                     (vu64)i64_from_natural(law->hat.mode) + (vu64)i64_from_small(offset));
}

SIMD_INLINE bool is_narrow(const struct rejection *law)
{
    return law->hat.inverse_variance[0] * NARROW_VARIANCE > 1;
}

/* Entries outside the support are never read. */
SIMD_INLINE void list_ratios(double ratios[2 * NARROW_REACH], const struct rejection *law)
{
    for (size_t i = 0; i < 2 * NARROW_REACH; i += LANES64) {
        vf64 offset = f64_from_u64(u64_lane_numbers() + i) - (double)NARROW_REACH;
        offset = f64_select(hat_in_support(&law->hat, offset), offset, f64_splat(0));
        f64_store(ratios + i,
                  sampler_exp(log_mass(&law->trials, &law->hat, offset) - law->log_peak));
    }
}

/* Most tries fall in the box, where v alone gives a candidate that needs no test. */
SIMD_INLINE vi64 try_box(const struct hat *hat, vf64 v, vf64 *offset)
{
    vf64 slope;
    *offset = hat_offset(hat, f64_fma(v, hat->inverse_v_r, f64_splat(-0.43)), &slope);
    return (vi64)(v <= 0.86 * hat->v_r);
}

/*
 * Otherwise v and a fresh uniform give a point above or beside the box. Returns its u, and
 * gives its height before that is divided by the slope.
 */
SIMD_INLINE vf64 place_outside_box(const struct hat *hat, vf64 v, vf64 fresh, vf64 *height)
{
    vi64 above = (vi64)(v >= hat->v_r);
    vf64 strip = f64_fma(v, hat->inverse_v_r, f64_splat(-0.93));
    *height = f64_select(above, v, fresh * hat->v_r) * hat->alpha;
    return f64_select(above, fresh - 0.5, f64_flip_sign(f64_splat(0.5), strip) - strip);
}

/* One try of each open value, indexed as the list is. */
struct tries {
    alignas(64) uint64_t fresh[BLOCK_VALUES], next[BLOCK_VALUES]; /* side bits */
    double offsets[BLOCK_VALUES];
    double heights[BLOCK_VALUES];
    double margins[BLOCK_VALUES]; /* of the law over the point; not negative if it is accepted */
};

/*
 * In the steps below, `fixed` is NULL if the parameters vary. They are short loops one after
 * another, because a processor overlaps their turns far better than one long one's.
 */
SIMD_INLINE struct rejection law_at(const struct block *block, const struct rejection *fixed,
                                    const uint16_t *entries)
{
    return fixed ? *fixed : rejection_of(gather_trials(block, entries));
}

SIMD_INLINE void propose(struct tries *tries, const struct block *block,
                         const struct rejection *fixed, const struct open_values *open)
{
    size_t length = open->length;

    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection law = law_at(block, fixed, open->list + i);
        vf64 fresh = open_f64(u64_load(tries->fresh + i), HALF_STEP), height;
        vf64 v = open_f64(u64_gather(open->bits, open->list + i), HALF_STEP);
        f64_store(tries->offsets + i, place_outside_box(&law.hat, v, fresh, &height));
        f64_store(tries->heights + i, height);
    }
    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection law = law_at(block, fixed, open->list + i);
        vf64 slope, offset = hat_offset(&law.hat, f64_load(tries->offsets + i), &slope);
        vf64 height = f64_load(tries->heights + i) / slope;

        /* Outside the support, test the mode at a height that must fail. */
        vi64 possible = hat_in_support(&law.hat, offset);
        f64_store(tries->offsets + i, f64_select(possible, offset, f64_splat(0)));
        f64_store(tries->heights + i, f64_select(possible, height, f64_splat(2)));
    }
}

/* P(mode + offset) / P(mode), to within *doubt. Like the parabola, it changes no result. */
SIMD_INLINE vf64 look_up_ratio(const double *ratios, vf64 offset, vf64 *doubt)
{
    vi64 listed = (vi64)(f64_abs(offset) < (double)NARROW_REACH);
    vi64 index = i64_from_small(offset + (double)NARROW_REACH) & listed;
    vf64 ratio = {0};

    EACH_LANE (lane, LANES64)
        ratio[lane] = ratios[index[lane]];
    *doubt = f64_select(listed, ratio * 0x1p-40, f64_splat(INFINITY));
    return ratio;
}

SIMD_INLINE void judge(struct tries *tries, const struct block *block,
                       const struct rejection *fixed, const struct open_values *open)
{
    uint16_t doubtful[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length = open->length, doubts = 0;
    bool listed = fixed && fixed->ratios;

    for (size_t i = 0; !listed && i < length; i += LANES64)
        f64_store(tries->margins + i, sampler_log(f64_load(tries->heights + i)));

    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection law = law_at(block, fixed, open->list + i);
        vf64 doubt, offset = f64_load(tries->offsets + i);
        vf64 margin =
            listed
                ? look_up_ratio(law.ratios, offset, &doubt) - f64_load(tries->heights + i)
                : hat_estimate_log_ratio(&law.hat, offset, &doubt) - f64_load(tries->margins + i);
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

        struct rejection law = law_at(block, fixed, entries);
        vf64 log_peak = fixed ? law.log_peak : log_mass(&law.trials, &law.hat, f64_splat(0));
        vf64 log_ratio =
            log_mass(&law.trials, &law.hat, f64_gather(tries->offsets, doubtful + i)) - log_peak;
        f64_scatter(tries->margins, doubtful + i,
                    log_ratio - sampler_log(f64_gather(tries->heights, doubtful + i)));
    }
}

/* Stores the accepted values, and begins the next try of the others. */
SIMD_INLINE void settle(int64_t *out, const struct tries *tries, const struct block *block,
                        const struct rejection *fixed, struct open_values *open)
{
    uint16_t failed[BLOCK_VALUES + WORKLIST_SLACK], *list = open->list;
    size_t length = open->length, failures = 0;

    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection law = law_at(block, fixed, list + i);
        vi64 accepted = (vi64)(f64_load(tries->margins + i) >= 0);
        vf64 v = open_f64(u64_load(tries->next + i), HALF_STEP), boxed_offset;
        vi64 boxed = try_box(&law.hat, v, &boxed_offset);
        vf64 offset = f64_select(accepted, f64_load(tries->offsets + i), boxed_offset);
        i64_scatter(out, list + i, value_at(&law, offset));
        failures = worklist_add(failed, failures, i, mask64_bits(~(accepted | boxed)), LANES64);
    }

    failures = worklist_close(failed, failures, length);
    for (size_t i = 0; i < failures; i++) {
        list[i] = list[failed[i]];
        open->bits[list[i]] = tries->next[failed[i]];
    }
    open->length = worklist_close(list, failures, block->count);
}

/* Begins the first try of values i onwards. Only the lanes in `wanted` are followed up. */
SIMD_INLINE void first_try(int64_t *out, const uint64_t *b, size_t i, const struct rejection *law,
                           vi64 wanted, struct open_values *open, size_t *length)
{
    vf64 v = open_f64(u64_load(b + i), HALF_STEP), offset;
    vi64 boxed = try_box(&law->hat, v, &offset);

    i64_store(out + i, value_at(law, offset));
    u64_store(open->bits + i, u64_load(b + i));
    *length = worklist_add(open->list, *length, i, mask64_bits(wanted & ~boxed), LANES64);
}

SIMD_INLINE void finish_tries(int64_t *out, const struct block *block,
                              const struct rejection *fixed, struct open_values *open,
                              size_t length)
{
    open->length = worklist_close(open->list, length, block->count);
    for (uint64_t attempt = 0; open->length > 0 && attempt < ATTEMPTS_MAX; attempt++) {
        struct tries tries;
        side_words(tries.fresh, tries.next, block, open->list, open->length, attempt);
        propose(&tries, block, fixed, open);
        judge(&tries, block, fixed, open);
        settle(out, &tries, block, fixed, open);
    }
    for (size_t i = 0; i < open->length; i += LANES64) {
        struct rejection law = law_at(block, fixed, open->list + i);
        i64_scatter(out, open->list + i, value_at(&law, f64_splat(0)));
    }
}

#endif
