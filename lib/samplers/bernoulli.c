/* Coin flips: 1 if b 2^-64 < p, compared exactly. */
#include "samplers/reals.h"

enum {
    P
};

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    const struct real_param p = real_param_of(&in, P);

    for (size_t i = 0; i < in.count; i += LANES64) {
        vu64 b = u64_load(in.b + i);
        vf64 head = ulps_above(0x1p20, b >> 32) - 0x1p20;
        vf64 tail = ulps_above(0x1p-12, b & UINT32_MAX) - 0x1p-12;

        /* head is a multiple of p's ulp, so the difference is exact unless it is negative. */
        i64_store((int64_t *)out + i, (vi64)(tail < real_param_at(&p, i) - head) & 1);
    }
}

static const struct method threshold = {.name = "threshold", .fill = fill, .fill_varying = fill};

const struct rngd_distribution PER_BACKEND(distribution_bernoulli) = {
    .name = "bernoulli",
    .summary = "A coin flip: 1 with probability p, and otherwise 0",
    .aliases = {"coin", "flip", "boolean", "bool"},
    .log_density = "log(x * p + (1 - x) * (1 - p))",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[P] =
        {
            .name = "p",
            .summary = "The probability of a 1",
            .domain = PROBABILITIES,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "0.3",
            .aliases = {"prob", "probs", "probability"},
        },
    .methods = METHODS(&threshold),
};
