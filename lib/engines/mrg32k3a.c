/* L'Ecuyer's MRG32k3a, as rocRAND seeds it: the difference of two recurrences of order 3. */
#include "engines/mrg32k3a.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "math/convert.h"

#define M1 UINT64_C(4294967087)
#define M2 UINT64_C(4294944443)

enum {
    /* a[n] = A2 a[n-2] - A3 a[n-3] mod M1, and b[n] = B1 b[n-1] - B3 b[n-3] mod M2. */
    A2 = 1403580,
    A3 = 810728,
    B1 = 527612,
    B3 = 1370589,
    SUBSEQUENCE_LOG2 = 76,
    LAG = 32,
    RUN_WORDS = 768,
};

_Static_assert(LAG >= LANES64_MAX + 2, "a leap must read only terms that are already made");

/* Three successive terms, oldest first; or a polynomial of degree 2, constant term first. */
struct triple {
    uint64_t at[3];
};

struct mrg {
    struct triple a, b;
    struct triple lag_a, lag_b; /* t^LAG for each */
};

/* ---- Seeding. rocRAND's reductions are partial and its products wrap, so `%` will not do. */

static uint64_t fold(uint64_t p, uint64_t modulus)
{
    return (p >> 32) * ((UINT64_C(1) << 32) - modulus) + (p & UINT32_MAX);
}

static uint64_t reduce_partly(uint64_t p, uint64_t modulus)
{
    p = fold(modulus == M2 ? fold(p, modulus) : p, modulus);
    return p >= modulus ? p - modulus : p;
}

static uint64_t seed_term(uint64_t seed, uint64_t factor, uint64_t modulus)
{
    uint64_t high = reduce_partly((factor >> 17) * seed, modulus);
    uint64_t low = reduce_partly((factor & 0x1FFFF) * seed, modulus);
    return reduce_partly((high << 17) + low, modulus) & UINT32_MAX;
}

static struct mrg seeded(uint64_t seed)
{
    seed = seed ? seed : 12345;
    uint64_t x = (seed & UINT32_MAX) ^ 0x55555555, y = seed >> 32 ^ 0xAAAAAAAA;
    return (struct mrg){
        .a = {{seed_term(seed, x, M1), seed_term(seed, y, M1), seed_term(seed, x, M1)}},
        .b = {{seed_term(seed, y, M2), seed_term(seed, x, M2), seed_term(seed, y, M2)}},
    };
}

/* What is wrong with a component as seeded, or NULL. Its last term repeats its first. */
static const char *flaw_of(struct triple terms, uint64_t modulus)
{
    if (terms.at[0] >= modulus || terms.at[1] >= modulus)
        return "unreduced, so that rocRAND's steps and jumps can disagree";
    return terms.at[0] == 0 && terms.at[1] == 0 ? "at zero for ever" : NULL;
}

static rngd_status check(const struct gen_state *state, rngd_error **error)
{
    struct mrg mrg = seeded(state->seed);
    const char *flaw = flaw_of(mrg.a, M1);

    flaw = flaw ? flaw : flaw_of(mrg.b, M2);
    if (!flaw)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "seed",
                "seed %" PRIu64 " leaves a component of mrg32k3a %s; choose another seed",
                state->seed, flaw);
}

/* ---- Jumps, by powers of t modulo a component's characteristic polynomial */

struct component {
    uint64_t modulus;
    struct triple cube; /* t^3 */
};

static const struct component FIRST = {M1, {{M1 - A3, A2, 0}}}, SECOND = {M2, {{M2 - B3, 0, B1}}};
static const struct triple ZERO = {{0}};

/* These are inlined so that each modulus is a constant, and costs no division. */
SIMD_INLINE uint64_t dot(struct triple x, struct triple y, uint64_t m)
{
    return (x.at[0] * y.at[0] % m + x.at[1] * y.at[1] % m + x.at[2] * y.at[2] % m) % m;
}

/* x t + scale y. */
SIMD_INLINE struct triple shift_and_add(struct triple x, uint64_t scale, struct triple y,
                                        struct component c)
{
    struct triple sum = {{0, x.at[0], x.at[1]}};
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        sum.at[i] =
            ((sum.at[i] + x.at[2] * c.cube.at[i]) % c.modulus + scale * y.at[i]) % c.modulus;
    return sum;
}

/* t^(exponent * 2^doublings). */
SIMD_INLINE struct triple power_of_t(struct component c, uint64_t exponent, int doublings)
{
    struct triple power = {{1, 0, 0}};

    for (int bit = 63 - __builtin_clzll(exponent | 1); bit >= -doublings; bit--) {
        struct triple square = ZERO;
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++)
            square = shift_and_add(square, power.at[2 - i], power, c);
        power = bit >= 0 && exponent >> bit & 1 ? shift_and_add(square, 0, ZERO, c) : square;
    }
    return power;
}

SIMD_INLINE struct triple jump_component(struct triple terms, struct component c, uint64_t distance,
                                         int doublings)
{
    struct triple power = power_of_t(c, distance, doublings), moved;

    for (size_t i = 0; i < 3; i++) {
        moved.at[i] = dot(power, terms, c.modulus);
        power = shift_and_add(power, 0, ZERO, c);
    }
    return moved;
}

/* Moves on by distance * 2^doublings. */
static void jump_both(struct mrg *mrg, uint64_t distance, int doublings)
{
    mrg->a = jump_component(mrg->a, FIRST, distance, doublings);
    mrg->b = jump_component(mrg->b, SECOND, distance, doublings);
}

/* ---- Steps. Each waits for the last, so most terms come by a jump from LAG terms back instead. */

SIMD_INLINE vu64 fold_lanes(vu64 p, uint64_t modulus)
{
    return u64_mul32(p >> 32, u64_splat((UINT64_C(1) << 32) - modulus)) + (p & UINT32_MAX);
}

/* The terms LAG places after those at x. Two folds leave the sum below twice the modulus. */
SIMD_INLINE vu64 leap(const uint64_t *x, struct triple lag_power, uint64_t modulus)
{
    vu64 sum = {0};

#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        sum += fold_lanes(u64_mul32(u64_load(x + i), u64_splat(lag_power.at[i])), modulus);
    sum = fold_lanes(sum, modulus);
    return sum - ((vu64)((vi64)sum >= (int64_t)modulus) & modulus);
}

/* mrg_word() of the raw values. */
SIMD_INLINE void store_words(uint32_t *words, vu64 a, vu64 b)
{
    typedef uint32_t vu32_short __attribute__((vector_size(4 * LANES64)));
    vu64 z = a - b + ((vu64)((vi64)a <= (vi64)b) & M1);
    vf64 spread = (ulps_above(0x1p52, z) - (0x1p52 + 1)) * MRG_SPREAD;
    vu32_short lanes = __builtin_convertvector(i64_from_natural(f64_floor(spread)), vu32_short);

    memcpy(words, &lanes, sizeof lanes);
}

static void fill_run(struct mrg *mrg, uint32_t *words, size_t count)
{
    const struct triple lag_a = mrg->lag_a, lag_b = mrg->lag_b;
    uint64_t a[3 + RUN_WORDS], b[3 + RUN_WORDS];
    size_t stepped = count < LAG ? count : LAG + (count - LAG) % LANES64;

    memcpy(a, &mrg->a, sizeof mrg->a);
    memcpy(b, &mrg->b, sizeof mrg->b);
    for (size_t i = 0; i < stepped; i++) {
        uint64_t p = a[i + 3] = (A2 * a[i + 1] + A3 * (M1 - a[i])) % M1;
        uint64_t q = b[i + 3] = (B1 * b[i + 2] + B3 * (M2 - b[i])) % M2;
        words[i] = mrg_word((uint32_t)(p - q + (M1 & -(uint64_t)(p <= q))));
    }
    for (size_t i = stepped; i < count; i += LANES64) {
        vu64 p = leap(a + 3 + i - LAG, lag_a, M1), q = leap(b + 3 + i - LAG, lag_b, M2);
        u64_store(a + 3 + i, p);
        u64_store(b + 3 + i, q);
        store_words(words + i, p, q);
    }
    memcpy(&mrg->a, a + count, sizeof mrg->a);
    memcpy(&mrg->b, b + count, sizeof mrg->b);
}

/* ---- The engine */

static size_t work_size(const struct gen_state *state)
{
    (void)state;
    return sizeof(struct mrg);
}

static void start(const struct gen_state *state, void *work)
{
    struct mrg *mrg = work;

    *mrg = seeded(state->seed);
    mrg->lag_a = power_of_t(FIRST, LAG, 0);
    mrg->lag_b = power_of_t(SECOND, LAG, 0);
    if (state->subsequence)
        jump_both(mrg, state->subsequence, SUBSEQUENCE_LOG2);
}

static rngd_status jump(const struct gen_state *state, void *work, uint64_t from, uint64_t to)
{
    (void)state;
    jump_both(work, to - from, 0);
    return RNGD_OK;
}

static void fill(const struct gen_state *state, void *work, void *out, size_t count)
{
    (void)state;
    for (size_t done = 0; done < count; done += RUN_WORDS)
        fill_run(work, (uint32_t *)out + done, count - done < RUN_WORDS ? count - done : RUN_WORDS);
}

const struct rngd_engine PER_BACKEND(engine_mrg32k3a) = {
    .name = "mrg32k3a",
    .summary = "L'Ecuyer's combined recursive generator, with subsequences 2^76 words apart; the "
               "words of rocRAND",
    .word_bits = 32,
    .flags = RNGD_ENGINE_SEEDED | RNGD_ENGINE_SUBSEQUENCES,
    .pair_words = {[RNGD_FLOAT64] = 2, [RNGD_FLOAT32] = 2},
    .check = check,
    .work_size = work_size,
    .start = start,
    .jump = jump,
    .fill = fill,
};
