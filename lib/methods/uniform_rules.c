/* The order of the bounds, and the constant diagonal that may be laid over the values. */
#include "methods/uniform_rules.h"

#include <inttypes.h>
#include <string.h>

#include "base/bad_bounds.h"
#include "base/error.h"
#include "math/narrow.h"
#include "math/round_to_type.h"
#include "recipes/uniform_recipe.h"

rngd_status PER_BACKEND(uniform_check_order)(const rngd_sampler *sampler,
                                             const union scalar *params, rngd_error **error)
{
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;

    if (min > max)
        return fail_reversed_bounds(error, sampler->arguments[UNIFORM_MIN].given ? "min" : "max",
                                    min, max);
    return RNGD_OK;
}

void PER_BACKEND(uniform_resolve_diagonal)(rngd_sampler *sampler)
{
    const struct argument *arguments = sampler->arguments;
    struct diagonal *diagonal = &sampler->diagonal;

    diagonal->length = arguments[UNIFORM_DIAG_NUM].value.natural;
    diagonal->stride = arguments[UNIFORM_DIAG_STEP].value.natural + 1;
    if (diagonal->length == 0)
        return;

    /* Rounded straight to the type, since going through float32 could round twice. */
    size_t size = rngd_dtype_size(sampler->dtype);
    double wide = round_to_type(f64_splat(arguments[UNIFORM_DIAG_VAL].value.real),
                                dtype_format(sampler->dtype))[0];
    float floats[LANES32] = {size == sizeof wide ? 0 : (float)wide};
    uint16_t half;
    const void *value = size == sizeof wide ? (const void *)&wide : floats;
    if (size == sizeof half) {
        PER_BACKEND(narrow_floats)(&half, floats, 1, sampler->dtype, false);
        value = &half;
    }
    memcpy(&diagonal->value, value, size);
}

rngd_status PER_BACKEND(uniform_check_diagonal)(const rngd_sampler *sampler, const rngd_gen *gen,
                                                uint64_t skip, uint64_t count, rngd_error **error)
{
    const struct diagonal *diagonal = &sampler->diagonal;

    (void)gen;
    if (diagonal->length == 0)
        return RNGD_OK;
    if (skip > 0)
        return fail(error, RNGD_EINVAL, "skip",
                    "a diagonal describes one whole draw, so leave out skip or diag_num");
    if (diagonal->length > diagonal_below(diagonal, count))
        return fail(error, RNGD_EINVAL, "diag_num",
                    "diag_num must be at most %" PRIu64 " for %" PRIu64
                    " values with diag_step %" PRIu64 "; got %" PRIu64,
                    diagonal_below(diagonal, count), count, diagonal->stride - 1, diagonal->length);
    return RNGD_OK;
}
