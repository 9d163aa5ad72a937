/* rocrand_uniform and rocrand_uniform_double, stretched from (0, 1] to (min, max]. */
#include "base/bad_bounds.h"
#include "base/error.h"
#include "base/wording.h"
#include "compat/methods.h"
#include "compat/rocrand/rocrand.h"
#include "core/advance.h"
#include "distributions/uniform.h"
#include "distributions/uniform_rules.h"
#include "math/round_to_type.h"

/* Only Philox and XORWOW give a double more than one word, as they do a Box-Muller pair. */
static size_t rocrand_words_each(const rngd_sampler *sampler, const rngd_engine *engine)
{
    return !is_single(sampler) && engine->pair_words[RNGD_FLOAT64] == 4 ? 2 : 1;
}

static bool advance(const rngd_sampler *sampler, const rngd_engine *engine, struct gen_state *state,
                    uint64_t count)
{
    return advance_by_words(engine, state, count, rocrand_words_each(sampler, engine));
}

static rngd_status read_units(rngd_draw *draw, uint64_t first, double *units, size_t count)
{
    const bool single = is_single(draw->sampler), mrg = is_mrg(draw->gen->engine);
    const size_t stride = rocrand_words_each(draw->sampler, draw->gen->engine);
    uint32_t words[2 * BLOCK_VALUES + WORDS_PADDING];
    rngd_status status = read_padded(draw->gen, words, count * stride);

    (void)first;
    for (size_t i = 0; status == RNGD_OK && i < count; i += LANES64) {
        if (stride == 1) {
            f64_store(units + i, rocrand_unit(u64_load_words(words + i), mrg, single));
        } else {
            vu64 both;
            memcpy(&both, words + 2 * i, sizeof both);
            f64_store(units + i, f64_from_u64(u64_join32(both, both >> 43) + 1) * 0x1p-53);
        }
    }
    return status;
}

/* The least value of the type that is above x. */
SIMD_INLINE vf64 next_in_type(vf64 x, const struct float_format *format)
{
    vf64 above_negative = (vf64)((vu64)x - 1), above_other = (vf64)((vu64)f64_abs(x) + 1);
    return round_up_to_type(f64_select((vi64)(x < 0), above_negative, above_other), format);
}

static rngd_status check(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error)
{
    const bool single = is_single(sampler);
    double min = params[UNIFORM_MIN].real, max = params[UNIFORM_MAX].real;
    vf64 low = rounded(f64_splat(min), single), high = rounded(f64_splat(max), single);

    rngd_status status = PER_BACKEND(uniform_check_order)(sampler, params, error);
    if (status != RNGD_OK)
        return status;
    if (isinf(rounded(high - low, single)[0]))
        return fail(error, RNGD_EINVAL, "max",
                    "max - min overflows for min %s and max %s; bring them closer, or use method "
                    "affine",
                    phrase_of_real(min).text, phrase_of_real(max).text);
    if (min < max && next_in_type(low, dtype_format(sampler->dtype))[0] > high[0])
        return fail_empty_bounds(error, "max", min, max, OPEN_AT_MIN, sampler->dtype);
    return RNGD_OK;
}

static void fill(void *out, const struct block *block)
{
    const struct block in = *block;
    const struct float_format format = *dtype_format(in.sampler->dtype);
    const bool single = is_single(in.sampler);
    vf64 min = {0}, width = {0}, least = {0}, most = {0};

    for (size_t i = 0; i < in.count; i += LANES64) {
        if (i == 0 || in.columns) {
            vf64 max = rounded(load_param(&in, UNIFORM_MAX, i), single);
            min = rounded(load_param(&in, UNIFORM_MIN, i), single);
            width = rounded(max - min, single);
            least = next_in_type(min, &format);
            most = f64_min(max, f64_splat(format.largest));

            vi64 is_point = (vi64)(min == max);
            least = f64_select(is_point, round_to_type(load_param(&in, UNIFORM_MIN, i), &format),
                               least);
            most = f64_select(is_point, least, most);
        }
        vf64 x = min + rounded(width * f64_load(in.variates + i), single);
        store_reals(out, i, f64_min(f64_max(x, least), most), !single);
    }
}

const struct method PER_BACKEND(rocrand_uniform) = {
    .name = "rocrand",
    .flags = METHOD_ROUNDS_DOWN | METHOD_IN_ORDER,
    .engines = (const char *const[]){ROCRAND_ENGINES, NULL},
    .check = check,
    .check_draw = PER_BACKEND(uniform_check_diagonal),
    .read_variates = read_units,
    .kernel = fill,
    .advance = advance,
    .resolve = PER_BACKEND(uniform_resolve_diagonal),
    KNOWN_DRAWS(KNOWN(0xA764F38AA2F9011F, RNGD_FLOAT64, {-3.7}, {11.1})),
};
