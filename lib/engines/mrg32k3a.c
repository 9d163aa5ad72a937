/* L'Ecuyer's MRG32k3a, as rocRAND seeds it: the difference of two recurrences of order 3. */
#include "engines/mrg32k3a.h"

#include <inttypes.h>

#include "error.h"

#define M1 UINT64_C(4294967087)
#define M2 UINT64_C(4294944443)

enum {
    /* a[n] = A2 a[n-2] - A3 a[n-3] mod M1, and b[n] = B1 b[n-1] - B3 b[n-3] mod M2. */
    A2 = 1403580,
    A3 = 810728,
    B1 = 527612,
    B3 = 1370589,
    SUBSEQUENCE_LOG2 = 76,
};

/* Three successive terms, oldest first; or a polynomial of degree 2, constant term first. */
struct triple {
    uint64_t at[3];
};

struct mrg {
    struct triple a, b;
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

SIMD_INLINE struct triple jump_component(struct triple terms, struct component c, uint64_t distance,
                                         int doublings)
{
    const struct triple zero = {{0}};
    struct triple power = {{1, 0, 0}}, moved;

    for (int bit = 63 - __builtin_clzll(distance | 1); bit >= -doublings; bit--) {
        struct triple square = zero;
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++)
            square = shift_and_add(square, power.at[2 - i], power, c);
        power = bit >= 0 && distance >> bit & 1 ? shift_and_add(square, 0, zero, c) : square;
    }
    for (size_t i = 0; i < 3; i++) {
        moved.at[i] = dot(power, terms, c.modulus);
        power = shift_and_add(power, 0, zero, c);
    }
    return moved;
}

/* Moves on by distance * 2^doublings. */
static void jump_both(struct mrg *mrg, uint64_t distance, int doublings)
{
    const struct component a = {M1, {{M1 - A3, A2, 0}}}, b = {M2, {{M2 - B3, 0, B1}}};

    mrg->a = jump_component(mrg->a, a, distance, doublings);
    mrg->b = jump_component(mrg->b, b, distance, doublings);
}

/* ---- The engine */

static size_t work_size(const struct gen_state *state)
{
    (void)state;
    return sizeof(struct mrg);
}

static void start(const struct gen_state *state, void *work)
{
    *(struct mrg *)work = seeded(state->seed);
    if (state->subsequence)
        jump_both(work, state->subsequence, SUBSEQUENCE_LOG2);
}

static rngd_status jump(const struct gen_state *state, void *work, uint64_t from, uint64_t to)
{
    (void)state;
    jump_both(work, to - from, 0);
    return RNGD_OK;
}

static void fill(const struct gen_state *state, void *work, void *out, size_t count)
{
    struct mrg *mrg = work;
    uint64_t a0 = mrg->a.at[0], a1 = mrg->a.at[1], a2 = mrg->a.at[2];
    uint64_t b0 = mrg->b.at[0], b1 = mrg->b.at[1], b2 = mrg->b.at[2];
    uint32_t *words = out;

    (void)state;
    for (size_t i = 0; i < count; i++) {
        uint64_t p = (A2 * a1 + A3 * (M1 - a0)) % M1;
        uint64_t q = (B1 * b2 + B3 * (M2 - b0)) % M2;
        a0 = a1, a1 = a2, a2 = p;
        b0 = b1, b1 = b2, b2 = q;
        words[i] = mrg_word((uint32_t)(p - q + (M1 & -(uint64_t)(p <= q))));
    }
    *mrg = (struct mrg){{{a0, a1, a2}}, {{b0, b1, b2}}};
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
