/* Whole numbers from min to max, each equally likely. */
#include <inttypes.h>

#include "base/error.h"
#include "samplers/bounded.h"

enum {
    MIN,
    MAX
};

SIMD_INLINE struct intervals between(vi64 min, vi64 max)
{
    return (struct intervals){(vu64)min, (vu64)max - (vu64)min};
}

SIMD_INLINE struct intervals fixed_intervals(const struct block *block, size_t i)
{
    const struct argument *arguments = block->sampler->arguments;

    (void)i;
    return between(i64_splat(arguments[MIN].value.integer),
                   i64_splat(arguments[MAX].value.integer));
}

SIMD_INLINE struct intervals varying_intervals(const struct block *block, size_t i)
{
    return between(i64_load(block->columns[MIN].integers + i),
                   i64_load(block->columns[MAX].integers + i));
}

static void fill(void *restrict out, const struct block *block)
{
    fill_bounded(out, block, fixed_intervals);
}

static void fill_varying(void *restrict out, const struct block *block)
{
    fill_bounded(out, block, varying_intervals);
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    (void)sampler;
    if (params[MIN].integer <= params[MAX].integer)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, "max",
                "max must be at least min, which is %" PRId64 "; got %" PRId64, params[MIN].integer,
                params[MAX].integer);
}

static bool is_wide(const rngd_sampler *sampler, const rngd_gen *gen)
{
    (void)gen;
    for (size_t bound = MIN; bound <= MAX; bound++) {
        const int64_t *elements = argument_elements(&sampler->arguments[bound]);
        for (size_t i = 0; i < sampler->arguments[bound].count; i++) {
            if (elements[i] < -NARROW_INTEGER_MAX || elements[i] > NARROW_INTEGER_MAX)
                return true;
        }
    }
    return false;
}

static const struct method multiply = {
    .name = "multiply",
    .check = check,
    .fill = fill,
    .fill_varying = fill_varying,
};

#define ANY_INT64 INTEGERS(INT64_MIN, INT64_MAX, "a whole number from -2^63 to 2^63 - 1")

const struct rngd_distribution PER_BACKEND(distribution_integers) = {
    .name = "integers",
    .summary = "Whole numbers from min to max, both included, each equally likely",
    .aliases = {"randint", "randrange", "randi", "uniform-int"},
    .log_density = "0",
    .dtypes = DTYPE_BIT(RNGD_INT64),
    .params[MIN] =
        {
            .name = "min",
            .summary = "The least value",
            .domain = ANY_INT64,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "1",
            .aliases = {"low", "lo", "lower", "from", "a", "minval"},
        },
    .params[MAX] =
        {
            .name = "max",
            .summary = "The greatest value, which can itself occur",
            .domain = ANY_INT64,
            .flags = RNGD_PARAM_REQUIRED | RNGD_PARAM_PER_VALUE,
            .example = "6",
            .aliases = {"high", "hi", "upper", "to", "b", "maxval"},
        },
    .methods = METHODS(&multiply),
    .is_wide = is_wide,
};
