/* The order of the bounds, and the constant diagonal that may be laid over the values. */
#include "methods/uniform_rules.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/wording.h"
#include "math/narrow.h"
#include "math/round_to_type.h"
#include "methods/params.h"

rngd_status PER_BACKEND(uniform_check_order)(const rngd_sampler *sampler,
                                             const union scalar *params, rngd_error **error)
{
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;

    if (min > max)
        return fail(error, RNGD_EINVAL, sampler->arguments[UNIFORM_MIN].given ? "min" : "max",
                    "min must not be above max; got min %s and max %s", phrase_of_real(min).text,
                    phrase_of_real(max).text);
    return RNGD_OK;
}

static uint64_t diagonal_length(const rngd_sampler *sampler)
{
    return (uint64_t)sampler->arguments[UNIFORM_DIAG_NUM].value.integer;
}

static uint64_t diagonal_stride(const rngd_sampler *sampler)
{
    return (uint64_t)sampler->arguments[UNIFORM_DIAG_STEP].value.integer + 1;
}

/* How many elements of an endless diagonal lie below `index`. */
static uint64_t diagonal_below(uint64_t index, uint64_t stride)
{
    return index == 0 ? 0 : (index - 1) / stride + 1;
}

rngd_status PER_BACKEND(uniform_check_diagonal)(const rngd_sampler *sampler, const rngd_gen *gen,
                                                uint64_t skip, uint64_t count, rngd_error **error)
{
    uint64_t length = diagonal_length(sampler), stride = diagonal_stride(sampler);

    (void)gen;
    if (length == 0)
        return RNGD_OK;
    if (skip > 0)
        return fail(error, RNGD_EINVAL, "skip",
                    "a diagonal describes one whole draw, so leave out skip or diag_num");
    if (length > diagonal_below(count, stride))
        return fail(error, RNGD_EINVAL, "diag_num",
                    "diag_num must be at most %" PRIu64 " for %" PRIu64
                    " values with diag_step %" PRIu64 "; got %" PRIu64,
                    diagonal_below(count, stride), count, stride - 1, length);
    return RNGD_OK;
}

static void write_diagonal(const rngd_draw *draw, char *out, size_t count)
{
    const rngd_sampler *sampler = draw->sampler;
    size_t size = rngd_dtype_size(sampler->dtype);
    uint64_t stride = diagonal_stride(sampler), first = draw_next_index(draw);
    uint64_t end = diagonal_below(first + count, stride);

    /* Rounded straight to the type, since going through float32 could round twice. */
    double wide = round_to_type(f64_splat(sampler->arguments[UNIFORM_DIAG_VAL].value.real),
                                dtype_format(sampler->dtype))[0];
    float floats[LANES32] = {size == sizeof wide ? 0 : (float)wide};
    uint16_t half;
    const void *value = size == sizeof wide ? (const void *)&wide : floats;
    if (size == sizeof half) {
        PER_BACKEND(narrow_floats)(&half, floats, 1, sampler->dtype, false);
        value = &half;
    }

    for (uint64_t i = diagonal_below(first, stride); i < end && i < diagonal_length(sampler); i++)
        memcpy(out + (i * stride - first) * size, value, size);
}

rngd_status PER_BACKEND(uniform_generate)(rngd_draw *draw, void *out, size_t count)
{
    rngd_status status = generate_blocks(draw, out, count);
    if (status == RNGD_OK && diagonal_length(draw->sampler) > 0)
        write_diagonal(draw, out, count);
    return status;
}
