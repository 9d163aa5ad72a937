/*
 * Paddle's CPU kernel for the binomial: geometric waiting times for a small mean, and otherwise
 * Hoermann's BTRS. Paddle mixes its parameters' type T with doubles, and in() marks each step in T.
 */
#include <inttypes.h>

#include "compat/methods.h"
#include "compat/paddle/paddle.h"
#include "core/advance.h"
#include "core/cursor.h"
#include "distributions/binomial.h"
#include "math/log.h"

enum {
    /* This bounds a value's time and a draw's end. The chance of needing more is below 2^-300. */
    WORDS_MAX = 1024
};

/* From here on, (j + 1)^2 overflows the int64 in which Paddle works out a Stirling error. */
#define FIRST_OVERFLOW 3037000499.0

struct trials {
    double n, p; /* with p at most 1/2 */
    bool single, mirrored;
};

struct paddle_hat {
    double a, b, c, squeeze, odds, alpha, mode;
};

struct uniforms {
    rngd_gen *gen;
    rngd_status status;
};

static double in(const struct trials *t, double x)
{
    return t->single ? (float)x : x;
}

static double log_in(const struct trials *t, double x)
{
    return x > 0 ? in(t, sampler_log(f64_splat(x))[0]) : -INFINITY;
}

static double floor_of(double x)
{
    return f64_floor(f64_splat(x))[0];
}

static double next_unit(struct uniforms *source, const struct trials *t)
{
    uint64_t word = 0;

    if (source->status == RNGD_OK)
        source->status = gen_read(source->gen, &word, 1);
    return paddle_unit(word, t->single);
}

static struct trials trials_of(const union scalar *params)
{
    struct trials t = {.single = params[BINOMIAL_PARAM_DTYPE].integer == PARAMS_IN_FLOAT32};

    t.n = in(&t, (double)params[BINOMIAL_N].integer);
    t.p = in(&t, params[BINOMIAL_P].real);
    t.mirrored = t.p > 0.5;
    if (t.mirrored)
        t.p = 1 - t.p; /* exact */
    return t;
}

static bool needs_rejection(const struct trials *t)
{
    return in(t, t->n * t->p) >= 10;
}

static double count_arrivals(struct uniforms *source, const struct trials *t)
{
    const double log_failure = in(t, sampler_log1p(f64_splat(-t->p))[0]);
    double elapsed = 0;
    int arrivals = 0;

    for (; arrivals < WORDS_MAX; arrivals++) {
        double wait = -floor_of(-in(t, log_in(t, next_unit(source, t)) / log_failure));
        elapsed = in(t, elapsed + wait);
        if (elapsed > t->n)
            break;
    }
    return arrivals;
}

/* ln j! less Stirling's formula in j + 1. */
static double paddle_stirling_error(const struct trials *t, double j)
{
    static const double small[] = {
        0.0810614667953272,  0.0413406959554092,  0.0276779256849983, 0.02079067210376509,
        0.0166446911898211,  0.0138761288230707,  0.0118967099458917, 0.0104112652619720,
        0.00925546218271273, 0.00833056343336287,
    };
    const int64_t next = (int64_t)j + 1;

    if (next <= 10)
        return in(t, small[next - 1]);
    double square = t->single ? (float)(next * next) : (double)(next * next);
    return in(t, (1.0 / 12 - (1.0 / 360 - 1.0 / 1260 / square) / square) / (double)next);
}

static struct paddle_hat paddle_hat_of(const struct trials *t)
{
    const double mean = in(t, t->n * t->p), failure = in(t, 1 - t->p);
    const double sd = in(t, __builtin_sqrt(in(t, mean * failure))), b = in(t, 1.15 + 2.53 * sd);

    return (struct paddle_hat){
        .a = in(t, -0.0873 + 0.0248 * b + 0.01 * t->p),
        .b = b,
        .c = in(t, mean + 0.5),
        .squeeze = in(t, 0.92 - 4.2 / b),
        .odds = in(t, t->p / failure),
        .alpha = in(t, (2.83 + 5.1 / b) * sd),
        .mode = floor_of(in(t, in(t, t->n + 1) * t->p)),
    };
}

/* The logarithm of k's probability over the mode's. */
static double log_ratio(const struct trials *t, const struct paddle_hat *hat, double k)
{
    const double m = hat->mode, above_m = in(t, t->n - m), above_k = in(t, t->n - k);
    const double rest_m = in(t, above_m + 1), rest_k = in(t, above_k + 1);

    double first = log_in(t, in(t, in(t, m + 1) / in(t, hat->odds * rest_m)));
    double second = in(t, in(t, t->n + 1) * log_in(t, in(t, rest_m / rest_k)));
    double third = log_in(t, in(t, in(t, hat->odds * rest_k) / in(t, k + 1)));
    return in(t, (m + 0.5) * first + second + (k + 0.5) * third + paddle_stirling_error(t, m) +
                     paddle_stirling_error(t, above_m) - paddle_stirling_error(t, k) -
                     paddle_stirling_error(t, above_k));
}

static double reject(struct uniforms *source, const struct trials *t)
{
    const struct paddle_hat hat = paddle_hat_of(t);

    for (int words = 0; words < WORDS_MAX; words += 2) {
        double u = in(t, next_unit(source, t) - 0.5), v = next_unit(source, t);
        double margin = in(t, 0.5 - fabs(u));
        if (margin == 0)
            continue;

        double k = floor_of(in(t, in(t, in(t, in(t, 2 * hat.a / margin) + hat.b) * u) + hat.c));
        if (k < 0 || k > t->n)
            continue;
        if (margin >= 0.07 && v <= hat.squeeze)
            return k;

        double slope = in(t, in(t, hat.a / in(t, margin * margin)) + hat.b);
        if (log_in(t, in(t, in(t, v * hat.alpha) / slope)) <= log_ratio(t, &hat, k))
            return k;
    }
    return hat.mode;
}

static int64_t successes(struct uniforms *source, const struct trials *t)
{
    double rarer = 0;

    if (t->n > 0 && t->p > 0)
        rarer = needs_rejection(t) ? reject(source, t) : count_arrivals(source, t);
    return t->mirrored ? (int64_t)t->n - (int64_t)rarer : (int64_t)rarer;
}

static rngd_status generate(rngd_draw *draw, void *out, size_t count)
{
    const rngd_sampler *sampler = draw->sampler;
    struct uniforms source = {draw->gen, RNGD_OK};
    union scalar n[BLOCK_VALUES], p[BLOCK_VALUES];
    struct cursor n_cursor, p_cursor;

    sampler_cursor(sampler, BINOMIAL_N, &n_cursor);
    sampler_cursor(sampler, BINOMIAL_P, &p_cursor);
    for (size_t i = 0; source.status == RNGD_OK && i < count; i++) {
        size_t at = i % BLOCK_VALUES;
        if (at == 0) {
            size_t length = count - i < BLOCK_VALUES ? count - i : BLOCK_VALUES;
            cursor_read(&n_cursor, draw_next_index(draw) + i, n, length);
            cursor_read(&p_cursor, draw_next_index(draw) + i, p, length);
        }
        const union scalar params[] = {
            [BINOMIAL_N] = n[at],
            [BINOMIAL_P] = p[at],
            [BINOMIAL_PARAM_DTYPE] = sampler->arguments[BINOMIAL_PARAM_DTYPE].value,
        };
        struct trials trials = trials_of(params);
        ((int64_t *)out)[i] = successes(&source, &trials);
    }
    return source.status;
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    struct trials trials = trials_of(params);

    (void)sampler;
    if (!needs_rejection(&trials) || trials.n < FIRST_OVERFLOW)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "n",
                "n must be below %.0f once rounded to param_dtype, or Paddle's rejection test "
                "overflows; method btrd has no such limit; got %" PRId64,
                FIRST_OVERFLOW, params[BINOMIAL_N].integer);
}

/* Only makes sure of room: the true end is not known in advance. */
static bool advance(const rngd_sampler *sampler, const rngd_engine *engine, struct gen_state *state,
                    uint64_t count)
{
    (void)sampler;
    return advance_by_words(engine, state, count, WORDS_MAX);
}

const struct method PER_BACKEND(paddle_binomial) = {
    .name = "paddle",
    .flags = METHOD_NO_NEXT | METHOD_IN_ORDER,
    .engines = (const char *const[]){PADDLE_ENGINES, NULL},
    .check = check,
    .advance = advance,
    .generate = generate,
    .known_state = PADDLE_KNOWN_STATE,
    KNOWN_DRAWS(KNOWN(0x8708DDE72AC76E10, RNGD_INT64, {.integer = 100}, {0.7})),
};
