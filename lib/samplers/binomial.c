/*
 * Binomial counts. The rarer outcome is counted, so p <= 1/2 below: by inversion where n p < 10,
 * and otherwise by Hoermann's transformed rejection.
 */
#include <stdalign.h>

#include "compat/methods.h"
#include "distribution.h"
#include "math/exp.h"
#include "samplers/binomial_hat.h"
#include "samplers/params.h"
#include "samplers/side.h"

#define INVERSION_LIMIT 10.0
/* From this u up, a sum from 0 would have lost the tail's digits, so the search starts above. */
#define UPPER_TAIL (1 - 0x1p-20)

enum {
    /* With n p < 10, the counts from here up have a probability below 2^-90. */
    INVERSION_TERMS = 64,
    GUIDE_BITS = 8,
};

struct trials {
    vi64 n;
    vi64 flipped; /* failures are being counted */
    vf64 real_n, p;
};

SIMD_INLINE struct trials trials_of(vi64 n, vf64 p)
{
    vi64 flipped = (vi64)(p > 0.5);
    return (struct trials){n, flipped, f64_from_u64((vu64)n), f64_select(flipped, 1 - p, p)};
}

SIMD_INLINE struct trials gather_trials(const struct block *block, const uint16_t *list)
{
    return trials_of(i64_gather(block->columns[BINOMIAL_N].integers, list),
                     f64_gather(block->columns[BINOMIAL_P].reals, list));
}

SIMD_INLINE vi64 suits_inversion(const struct trials *trials)
{
    return (vi64)(trials->real_n * trials->p < INVERSION_LIMIT);
}

/* k, or n - k where flipped. It wraps, since a lane that will be overwritten may hold any k. */
SIMD_INLINE vi64 successes(const struct trials *trials, vu64 k)
{
    vu64 flipped = (vu64)trials->flipped;
    return (vi64)((k ^ flipped) - flipped + ((vu64)trials->n & flipped));
}

/* ---- Inversion: the least k whose cumulative probability is above u */

/* The probabilities of k = 0, 1, ... in turn. */
struct masses {
    vf64 mass, trials_left, odds;
    double k;
};

SIMD_INLINE struct masses first_mass(vf64 n, vf64 p)
{
    return (struct masses){sampler_exp(n * sampler_log1p(-p)), n, p / (1 - p), 0};
}

SIMD_INLINE void next_mass(struct masses *masses)
{
    masses->k += 1;
    masses->mass *= masses->trials_left * masses->odds * (1 / masses->k);
    masses->trials_left -= 1;
}

/* Sums from the top down, against all 64 bits of 1 - u. */
static uint64_t invert_upper_tail(double n, double p, uint64_t b)
{
    struct masses masses = first_mass(f64_splat(n), f64_splat(p));
    double mass[INVERSION_TERMS], rest = ((double)~b + 0.5) * 0x1p-64, above = 0;
    uint64_t k = 0;

    for (; k < INVERSION_TERMS; k++, next_mass(&masses))
        mass[k] = masses.mass[0];
    do
        above += mass[--k];
    while (k > 0 && above < rest);
    return k;
}

SIMD_INLINE vu64 invert(const struct trials *trials, vu64 b)
{
    vf64 u = half_open_f64(b);
    vi64 upper = (vi64)(u >= UPPER_TAIL);
    struct masses masses = first_mass(trials->real_n, trials->p);
    vf64 cumulative = masses.mass;
    vu64 k = {0};

    /* Four steps between tests, because a mispredicted exit costs more than they do. */
    u = f64_select(upper, f64_splat(0), u);
    while (mask64_any((vi64)(cumulative <= u))) {
        EACH_LANE (step, 4) {
            k -= (vu64)(cumulative <= u);
            next_mass(&masses);
            cumulative += masses.mass;
        }
    }
    for (size_t lane = 0; mask64_any(upper) && lane < LANES64; lane++) {
        if (upper[lane])
            k[lane] = invert_upper_tail(trials->real_n[lane], trials->p[lane], b[lane]);
    }
    return k;
}

/* The same search for fixed parameters, on b itself. */
struct table {
    uint64_t limits[INVERSION_TERMS]; /* the least b that gives more than k */
    uint8_t guide[1 << GUIDE_BITS];   /* the least k for the top bits of b */
};

static void tabulate(struct table *table, const struct trials *trials)
{
    struct masses masses = first_mass(trials->real_n, trials->p);
    double cumulative = masses.mass[0];
    size_t guided = 0, k = 0;

    for (; cumulative < UPPER_TAIL; k++) {
        /* u is a multiple of 2^-53, so rounding up to one changes no comparison. */
        double steps = -f64_floor(f64_splat(-0x1p53 * cumulative))[0];
        table->limits[k] = (uint64_t)(int64_t)steps << 11;

        size_t reach = (size_t)((table->limits[k] - 1) >> (64 - GUIDE_BITS)) + 1;
        memset(table->guide + guided, (int)k, reach - guided);
        guided = reach;
        next_mass(&masses);
        cumulative += masses.mass[0];
    }
    table->limits[k] = UINT64_MAX;
    memset(table->guide + guided, (int)k, sizeof table->guide - guided);
}

static void look_up(int64_t *restrict out, const struct block *block, const struct table *table,
                    const struct trials *trials)
{
    const uint64_t upper_tail = (uint64_t)(UPPER_TAIL * 0x1p64);
    const uint64_t *bits = block->b;
    int64_t origin = trials->flipped[0] ? trials->n[0] : 0, sign = trials->flipped[0] ? -1 : 1;

    for (size_t i = 0, count = block->count; i < count; i++) {
        uint64_t b = bits[i], k = table->guide[b >> (64 - GUIDE_BITS)];
        if (__builtin_expect(b >= upper_tail, false)) {
            k = invert_upper_tail(trials->real_n[0], trials->p[0], b);
        } else {
            k += b >= table->limits[k]; /* the usual step needs no branch */
            while (__builtin_expect(b >= table->limits[k], false))
                k++;
        }
        out[i] = origin + sign * (int64_t)k;
    }
}

/* ---- Rejection */

struct rejection {
    struct trials trials;
    struct hat hat;
    vf64 log_peak;
};

/* The values of a block that are still open, and the bits with which each one's try began. */
struct open_values {
    alignas(64) uint64_t bits[BLOCK_VALUES]; /* indexed as the block is */
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length;
};

SIMD_INLINE struct rejection rejection_of(struct trials trials)
{
    return (struct rejection){.trials = trials, .hat = hat_of(trials.real_n, trials.p)};
}

SIMD_INLINE vi64 value_at(const struct rejection *law, vf64 offset)
{
    return successes(&law->trials,
                     (vu64)i64_from_natural(law->hat.mode) + (vu64)i64_from_small(offset));
}

/* Most tries fall in the box, where v alone gives a candidate that needs no test. */
SIMD_INLINE vi64 try_box(const struct hat *hat, vf64 v, vf64 *offset)
{
    vf64 slope;
    *offset = hat_offset(hat, f64_fma(v, hat->inverse_v_r, f64_splat(-0.43)), &slope);
    return (vi64)(v <= 0.86 * hat->v_r);
}

/* Otherwise v and a fresh uniform give a point above or beside the box. Returns its offset. */
SIMD_INLINE vf64 try_outside_box(const struct hat *hat, vf64 v, vf64 fresh, vf64 *height)
{
    vi64 above = (vi64)(v >= hat->v_r);
    vf64 strip = f64_fma(v, hat->inverse_v_r, f64_splat(-0.93));
    vf64 u = f64_select(above, fresh - 0.5, f64_flip_sign(f64_splat(0.5), strip) - strip);
    vf64 slope, offset = hat_offset(hat, u, &slope);

    *height = f64_select(above, v, fresh * hat->v_r) * hat->alpha / slope;
    return offset;
}

/* One try of each open value, indexed as the list is. */
struct tries {
    alignas(64) uint64_t fresh[BLOCK_VALUES], next[BLOCK_VALUES]; /* side bits */
    double offsets[BLOCK_VALUES];
    double log_heights[BLOCK_VALUES];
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
        vf64 offset = try_outside_box(&law.hat, v, fresh, &height);

        /* Outside the support, test the mode at a height that must fail. */
        vi64 possible = hat_in_support(&law.hat, offset);
        f64_store(tries->offsets + i, f64_select(possible, offset, f64_splat(0)));
        f64_store(tries->log_heights + i, f64_select(possible, height, f64_splat(2)));
    }
    for (size_t i = 0; i < length; i += LANES64)
        f64_store(tries->log_heights + i, sampler_log(f64_load(tries->log_heights + i)));
}

SIMD_INLINE void judge(struct tries *tries, const struct block *block,
                       const struct rejection *fixed, const struct open_values *open)
{
    uint16_t doubtful[BLOCK_VALUES + WORKLIST_SLACK];
    size_t length = open->length, doubts = 0;

    for (size_t i = 0; i < length; i += LANES64) {
        struct rejection law = law_at(block, fixed, open->list + i);
        vf64 doubt,
            estimate = hat_estimate_log_ratio(&law.hat, f64_load(tries->offsets + i), &doubt);
        vf64 margin = estimate - f64_load(tries->log_heights + i);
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
        vf64 log_peak = fixed ? law.log_peak : hat_log_mass(&law.hat, f64_splat(0));
        vf64 log_ratio =
            hat_log_mass(&law.hat, f64_gather(tries->offsets, doubtful + i)) - log_peak;
        f64_scatter(tries->margins, doubtful + i,
                    log_ratio - f64_gather(tries->log_heights, doubtful + i));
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
    for (uint64_t attempt = 0; open->length > 0; attempt++) {
        struct tries tries;
        side_words(tries.fresh, tries.next, block, open->list, open->length, attempt);
        propose(&tries, block, fixed, open);
        judge(&tries, block, fixed, open);
        settle(out, &tries, block, fixed, open);
    }
}

/* ---- Kernels */

struct prepared {
    struct trials trials;
    union {
        struct table table;
        struct rejection rejection;
    };
};

static void prepare(rngd_sampler *sampler)
{
    struct prepared prepared;

    prepared.trials = trials_of(i64_splat(sampler->arguments[BINOMIAL_N].value.integer),
                                f64_splat(sampler->arguments[BINOMIAL_P].value.real));
    if (mask64_any(suits_inversion(&prepared.trials))) {
        tabulate(&prepared.table, &prepared.trials);
    } else {
        prepared.rejection = rejection_of(prepared.trials);
        prepared.rejection.log_peak = hat_log_mass(&prepared.rejection.hat, f64_splat(0));
    }
    SAVE_PREPARED(sampler, prepared);
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    struct prepared prepared;

    LOAD_PREPARED(prepared, in.sampler);
    if (mask64_any(suits_inversion(&prepared.trials))) {
        look_up(out, block, &prepared.table, &prepared.trials);
        return;
    }

    const struct rejection law = prepared.rejection;
    struct open_values open;
    size_t length = 0;
    for (size_t i = 0; i < in.count; i += LANES64)
        first_try(out, in.b, i, &law, i64_splat(-1), &open, &length);
    finish_tries(out, &in, &law, &open, length);
}

static void fill_varying(void *out, const struct block *block)
{
    const struct block in = *block;
    uint16_t small[BLOCK_VALUES + WORKLIST_SLACK];
    struct open_values open;
    size_t length = 0, small_length = 0;

    for (size_t i = 0; i < in.count; i += LANES64) {
        struct trials trials = trials_of(i64_load(in.columns[BINOMIAL_N].integers + i),
                                         f64_load(in.columns[BINOMIAL_P].reals + i));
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
        vu64 k = invert(&trials, u64_gather(in.b, small + i));
        i64_scatter(out, small + i, successes(&trials, k));
    }
}

static const struct method btrd = {
    .name = "btrd",
    .flags = METHOD_REJECTS,
    .unused_params = 1U << BINOMIAL_PARAM_DTYPE,
    .prepare = prepare,
    .fill = fill,
    .fill_varying = fill_varying,
};

const struct rngd_distribution PER_BACKEND(distribution_binomial) = {
    .name = "binomial",
    .summary = "The number of successes in n independent trials, each with probability p",
    .log_density = "x * log(p) + (n - x) * log(1 - p) - lgamma(x + 1) - lgamma(n - x + 1)",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[BINOMIAL_N] =
        {
            .name = "n",
            .summary = "The number of trials",
            .domain = INTEGERS(0, INT64_C(1) << 53, "a whole number from 0 to 2^53"),
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "20",
            .aliases = {"trials", "total_count", "size", "t"},
        },
    .params[BINOMIAL_P] =
        {
            .name = "p",
            .summary = "The probability of success in one trial",
            .domain = PROBABILITIES,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "0.3",
            .aliases = {"prob", "probs", "probability"},
        },
    .params[BINOMIAL_PARAM_DTYPE] =
        {
            .name = "param_dtype",
            .summary = "For method paddle only: the type of the tensors that hold n and p",
            .domain = {.kind = RNGD_PARAM_CHOICE, .text = "float32 or float64"},
            .fallback = {.integer = PARAMS_IN_FLOAT32},
            .fallback_text = "float32",
            .choices =
                (const char *const[]){
                    [PARAMS_IN_FLOAT32] = "float32", [PARAMS_IN_FLOAT64] = "float64", NULL},
        },
    .methods = {&btrd, &PER_BACKEND(paddle_binomial)},
};
