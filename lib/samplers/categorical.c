/*
 * An index chosen by weight, by inverting the CDF on b itself.
 *
 * The 2^64 values of b are shared out in whole numbers. Unlike a running sum of doubles, that gives
 * a small weight its due wherever it stands, and a zero nothing.
 */
#include "base/error.h"
#include "core/distribution.h"
#include "math/convert.h"

enum {
    WEIGHTS
};

enum {
    GUIDE_BITS_MIN = 8
};

/* A view of the draw's workspace. */
struct table {
    uint64_t *last;  /* the greatest b that gives at most k, from the first k that can occur */
    uint32_t *guide; /* the k of the least b with these top bits; then that of the greatest b */
    unsigned guide_bits;
};

/* Twice as many cells as weights, so few cells hold more than one boundary. */
static unsigned guide_bits_for(size_t weights)
{
    unsigned bits = GUIDE_BITS_MIN;
    while (UINT64_C(1) << (bits - 1) < weights)
        bits++;
    return bits;
}

static size_t workspace_size(const rngd_sampler *sampler, uint64_t count)
{
    uint64_t weights = sampler->arguments[WEIGHTS].count;
    uint64_t cells = (UINT64_C(1) << guide_bits_for(weights)) + 1;
    uint64_t size = weights * sizeof(uint64_t) + cells * sizeof(uint32_t);

    return count == 0 ? 0 : size < SIZE_MAX / 2 ? size : SIZE_MAX / 2;
}

static struct table table_in(void *workspace, const rngd_sampler *sampler)
{
    size_t weights = sampler->arguments[WEIGHTS].count;
    void *guide = (uint64_t *)workspace + weights;
    return (struct table){workspace, guide, guide_bits_for(weights)};
}

static size_t heaviest_of(const double *weights, size_t count)
{
    size_t heaviest = 0;
    for (size_t k = 1; k < count; k++) {
        if (weights[k] > weights[heaviest])
            heaviest = k;
    }
    return heaviest;
}

/* Kahan's sum, whose error does not grow with the count. */
static double total_of(const double *weights, size_t count, double scale)
{
    double total = 0, excess = 0;

    for (size_t k = 0; k < count; k++) {
        double term = weights[k] * scale - excess, sum = total + term;
        excess = (sum - total) - term;
        total = sum;
    }
    return total;
}

/* How many values of b each index gets, modulo 2^64. The heaviest takes what rounding leaves. */
static void share_out(uint64_t *shares, const double *weights, size_t count, size_t heaviest)
{
    double scale = weights[heaviest] > 0x1p900 ? 0x1p-128 : 1;
    double total = total_of(weights, count, scale), owed = 0;
    uint64_t given = 0;

    for (size_t k = 0; k < count; k++) {
        double share = k == heaviest ? 0 : weights[k] * scale / total * 0x1p64;
        uint64_t whole = (uint64_t)share;
        owed += share - (double)whole;

        bool due = owed >= 1;
        owed -= due;
        shares[k] = whole + due;
        given += shares[k];
    }
    shares[heaviest] = 0 - given;
}

static rngd_status begin(rngd_draw *draw)
{
    const struct argument *argument = &draw->sampler->arguments[WEIGHTS];
    const double *weights = argument_elements(argument);
    struct table table = table_in(draw->workspace, draw->sampler);
    size_t heaviest = heaviest_of(weights, argument->count), k = 0;
    uint64_t last = UINT64_MAX, cells = UINT64_C(1) << table.guide_bits;

    share_out(table.last, weights, argument->count, heaviest);
    while (k < heaviest && table.last[k] == 0)
        k++;
    for (size_t i = k; i < argument->count; i++) {
        last += table.last[i];
        table.last[i] = last;
    }
    for (uint64_t cell = 0; cell <= cells; cell++) {
        uint64_t b = cell < cells ? cell << (64 - table.guide_bits) : UINT64_MAX;
        while (table.last[k] < b)
            k++;
        table.guide[cell] = (uint32_t)k;
    }
    return RNGD_OK;
}

/* The least k in [low, high] with b <= last[k]. A cell may span millions of tiny weights. */
static size_t bisect(const uint64_t *last, size_t low, size_t high, uint64_t b)
{
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (b > last[middle])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void fill(void *restrict out, const struct block *block)
{
    const struct table table = table_in(block->workspace, block->sampler);
    const uint64_t *bits = block->b;

    /* A Sobol word stands for the middle of its step, as in v. */
    uint64_t middle = block->half_step == HALF_STEP_OF_WORD ? UINT64_C(1) << 31 : 0;

    for (size_t i = 0, count = block->count; i < count; i++) {
        uint64_t b = bits[i] | middle;
        const uint32_t *cell = table.guide + (b >> (64 - table.guide_bits));
        size_t k = cell[0];

        k += b > table.last[k]; /* the usual step needs no branch */
        if (__builtin_expect(b > table.last[k], false))
            k = bisect(table.last, k + 1, cell[1], b);
        ((int64_t *)out)[i] = (int64_t)k;
    }
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    const struct argument *argument = &sampler->arguments[WEIGHTS];
    const double *weights = argument_elements(argument);

    (void)params;
    if ((uint64_t)argument->count >> 32)
        return fail(error, RNGD_ELIMIT, "weights", "weights must be fewer than 2^32; got %zu",
                    argument->count);
    for (size_t k = 0; k < argument->count; k++) {
        if (weights[k] > 0)
            return RNGD_OK;
    }
    return fail(error, RNGD_EINVAL, "weights", "weights must include one above 0; got %s",
                argument->count ? "only zeros" : "an empty list");
}

static const struct method inverse = {
    .name = "inverse",
    .check = check,
    .fill = fill,
    .workspace_size = workspace_size,
    .begin = begin,
};

const struct rngd_distribution PER_BACKEND(distribution_categorical) = {
    .name = "categorical",
    .summary = "An index from 0, chosen with a probability in proportion to its weight",
    .aliases = {"choice", "choices", "multinomial", "discrete"},
    .log_density = "log(weights[x])",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[WEIGHTS] =
        {
            .name = "weights",
            .summary = "One weight for each index; they need not add up to 1",
            .domain = NONNEGATIVE_REALS,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_LIST,
            .example = "1,2,5",
            .aliases = {"p", "probs", "prob", "probabilities", "pvals", "w"},
        },
    .methods = METHODS(&inverse),
};
