/* What Paddle's methods share: its engines, and libstdc++'s uniform in [0, 1) of one word. */
#ifndef RNGD_COMPAT_PADDLE_PADDLE_H
#define RNGD_COMPAT_PADDLE_PADDLE_H

#include "base/error.h"
#include "base/wording.h"
#include "distributions/shared/block_io.h"
#include "math/precision.h"

#define PADDLE_ENGINES "mt19937-64", "mt19937-64-seed-seq"
#define PADDLE_KNOWN_STATE "engine=mt19937-64&seed=42"

static inline double paddle_unit(uint64_t word, bool single)
{
    /* Folding the low bits into one makes the double exact, so that the float is rounded once. */
    if (single && word >> 53)
        word = (word | ((word & 0x7FF) + 0x7FF)) & ~UINT64_C(0x7FF);

    double wide = (double)(uint32_t)(word >> 32) * 0x1p-32 + (double)(uint32_t)word * 0x1p-64;
    double u = single ? (float)wide : wide;

    return u < 1 ? u : single ? 1 - 0x1p-24 : 1 - 0x1p-53;
}

/* A method's read_variates(), for one uniform a value. */
static inline rngd_status paddle_read_units(rngd_draw *draw, uint64_t first, double *units,
                                            size_t count)
{
    const bool single = is_single(draw->sampler);
    uint64_t words[BLOCK_VALUES];
    rngd_status status = gen_read(draw->gen, words, count);

    (void)first;
    for (size_t i = 0; status == RNGD_OK && i < count; i++)
        units[i] = paddle_unit(words[i], single);
    return status;
}

/* Paddle passes its parameters as floats, whatever the type of the result. */
static inline rngd_status paddle_check_floats(const rngd_sampler *sampler,
                                              const union scalar *params, size_t first, size_t last,
                                              rngd_error **error)
{
    for (size_t i = first; i <= last; i++) {
        const char *name = sampler->distribution->params[i].name;
        if (isinf(as_float(f64_splat(params[i].real))[0]))
            return fail(error, RNGD_EINVAL, name,
                        "%s must fit float32, as Paddle passes it in one; got %s", name,
                        phrase_of_real(params[i].real).text);
    }
    return RNGD_OK;
}

#endif
