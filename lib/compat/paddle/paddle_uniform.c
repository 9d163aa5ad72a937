/* Paddle's CPU kernel for uniform. Rounding can take it to max, and bfloat16 below min. */
#include "base/dtype.h"
#include "compat/methods.h"
#include "compat/paddle/paddle.h"
#include "distributions/uniform.h"
#include "distributions/uniform_rules.h"

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;

    rngd_status status = PER_BACKEND(uniform_check_order)(sampler, params, error);
    if (status == RNGD_OK)
        status = paddle_check_floats(sampler, params, UNIFORM_MIN, UNIFORM_MAX, error);
    if (status == RNGD_OK && is_single(sampler) && isinf((float)max - (float)min))
        return fail(error, RNGD_EINVAL, "max",
                    "max - min overflows float32 in Paddle for min %s and max %s; bring them "
                    "closer, or use method affine",
                    phrase_of_real(min).text, phrase_of_real(max).text);
    return status;
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    const rngd_dtype dtype = in.sampler->dtype;
    const bool single = is_single(in.sampler);
    const vf64 largest = f64_splat(dtype_format(dtype)->largest);

    for (size_t i = 0; i < in.count; i += LANES64) {
        vf64 min = as_float(load_param(&in, UNIFORM_MIN, i));
        vf64 width = rounded(as_float(load_param(&in, UNIFORM_MAX, i)) - min, single);
        vf64 x = rounded(f64_load(in.variates + i) * width, single) + min;
        store_reals(out, i, f64_min(f64_max(x, -largest), largest), !single);
    }
    /* Paddle cuts a bfloat16 short, which leaves nothing for the rounding that follows. */
    for (size_t i = 0; dtype == RNGD_BFLOAT16 && i < in.count; i += LANES32) {
        float *floats = (float *)out + i;
        f32_store(floats, (vf32)((vu32)f32_load(floats) & 0xFFFF0000));
    }
}

const struct method PER_BACKEND(paddle_uniform) = {
    .name = "paddle",
    .flags = METHOD_ROUNDS_DOWN | METHOD_IN_ORDER,
    .engines = (const char *const[]){PADDLE_ENGINES, NULL},
    .check = check,
    .check_draw = PER_BACKEND(uniform_check_diagonal),
    .read_variates = paddle_read_units,
    .kernel = fill,
    .resolve = PER_BACKEND(uniform_resolve_diagonal),
    .known_state = PADDLE_KNOWN_STATE,
    KNOWN_DRAWS(KNOWN(0xC81B1FE3D0FF70CB, RNGD_FLOAT64, {-3.7}, {11.1})),
};
