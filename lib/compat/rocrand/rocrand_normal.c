/* rocrand_normal, rocrand_normal_double and rocRAND's float16 pairs, quirks included. */
#include <inttypes.h>

#include "base/error.h"
#include "compat/methods.h"
#include "compat/rocrand/box_muller.h"
#include "compat/rocrand/rocrand.h"
#include "core/advance.h"

enum layout {
    PAIRS,      /* Box-Muller, with a spare */
    HALF_PAIRS, /* Box-Muller on the halves of one word, with no spare */
    INVERSE,    /* an approximate quantile of one word */
};

static enum layout layout_for(const rngd_sampler *sampler, const rngd_engine *engine)
{
    if (sampler->dtype == RNGD_FLOAT16 && !(engine->flags & RNGD_ENGINE_DIMENSIONS))
        return HALF_PAIRS;
    return engine->pair_words[RNGD_FLOAT32] ? PAIRS : INVERSE;
}

static rngd_status read_pairs(rngd_draw *draw, uint64_t first, double *z, size_t count)
{
    size_t second = draw->gen->state.spares[RNGD_FLOAT64].owed ? 0 : 1;
    rngd_status status = PER_BACKEND(box_muller_read)(draw, first, z, count);

    /* rocRAND hands back even a double's spare through a float. */
    for (; status == RNGD_OK && !is_single(draw->sampler) && second < count; second += 2)
        z[second] = (float)z[second];
    return status;
}

/* Writes whole vectors of pairs, a word each. */
static rngd_status make_half_pairs(rngd_gen *gen, double *z, size_t pairs)
{
    const double step = TWO_PI_F32 * 0x1p-16;
    uint32_t words[BLOCK_VALUES / 2 + WORDS_PADDING];
    rngd_status status = read_padded(gen, words, pairs);

    for (size_t i = 0; status == RNGD_OK && i < pairs; i += LANES64) {
        vu64 word = load_pair_words(words + i, 1);
        vf64 angle = as_float(as_float(word_as_real(word >> 16) * step) + step);
        store_normal_pairs(z + 2 * i, (word_as_real(word & 0xFFFF) + 1) * 0x1p-16, angle, true);
    }
    return status;
}

static rngd_status read_half_pairs(rngd_draw *draw, uint64_t first, double *z, size_t count)
{
    const bool begins_in_pair = (draw->first_index + first) % 2;
    double *kept = draw->workspace;
    rngd_status status = RNGD_OK;

    /* Only a run of a part does, and it stands at that pair's word. */
    if (begins_in_pair && first == 0) {
        double pairs[2 * LANES64] = {0};
        status = make_half_pairs(draw->gen, pairs, 1);
        *kept = pairs[1];
    }
    if (begins_in_pair) {
        *z++ = *kept;
        count--;
    }
    if (status == RNGD_OK)
        status = make_half_pairs(draw->gen, z, (count + 1) / 2);
    if (status == RNGD_OK && count % 2)
        *kept = z[count];
    return status;
}

/* Winitzki's approximation, with a = 0.147. Where it should be infinite, rocRAND gives 0. */
SIMD_INLINE vf64 rough_erfinv(vf64 x, bool single)
{
    const double offset = single ? 2 / (0x1.921fb4p+1F * 0.147F) : 2 / (2 * HALF_PI_HIGH * 0.147);
    const double slope = single ? 1 / 0.147F : 1 / 0.147;

    vf64 product = rounded(rounded(1 - x, single) * rounded(1 + x, single), single);
    vf64 logarithm = rounded(sampler_log(product), single);
    vf64 t1 = rounded(offset + 0.5 * logarithm, single), t2 = rounded(slope * logarithm, single);
    vf64 root = rounded(f64_sqrt(rounded(rounded(t1 * t1, single) - t2, single)), single);
    vf64 size = rounded(f64_sqrt(rounded(root - t1, single)), single);
    return f64_select((vi64)(product == 0), f64_splat(0), f64_flip_sign(size, x));
}

static rngd_status read_inverses(rngd_draw *draw, double *z, size_t count)
{
    const double sqrt2_f32 = 0x1.6a09e6p+0; /* for doubles too */
    const bool single = is_single(draw->sampler);
    uint32_t words[BLOCK_VALUES + WORDS_PADDING];
    rngd_status status = read_padded(draw->gen, words, count);

    for (size_t i = 0; status == RNGD_OK && i < count; i += LANES64) {
        vf64 p = rocrand_unit(u64_load_words(words + i), false, single);
        f64_store(z + i, sqrt2_f32 * rough_erfinv(rounded(2 * p - 1, single), single));
    }
    return status;
}

static rngd_status read_normals(rngd_draw *draw, uint64_t first, double *z, size_t count)
{
    enum layout layout = layout_for(draw->sampler, draw->gen->engine);

    if (layout == INVERSE)
        return read_inverses(draw, z, count);
    return (layout == PAIRS ? read_pairs : read_half_pairs)(draw, first, z, count);
}

static bool advance(const rngd_sampler *sampler, const rngd_engine *engine, struct gen_state *state,
                    uint64_t count)
{
    enum layout layout = layout_for(sampler, engine);

    if (layout == PAIRS)
        return PER_BACKEND(box_muller_advance)(sampler, engine, state, count);
    return advance_by_words(engine, state, layout == HALF_PAIRS ? count / 2 : count, 1);
}

static rngd_status check_draw(const rngd_sampler *sampler, const rngd_gen *gen, uint64_t skip,
                              uint64_t count, rngd_error **error)
{
    const char *field = count % 2 ? "count" : "skip";

    if (layout_for(sampler, gen->engine) != HALF_PAIRS || (skip | count) % 2 == 0)
        return RNGD_OK;
    return fail(error, RNGD_EINVAL, field,
                "%s must be even, as rocRAND makes float16 normals in pairs and keeps no spare; "
                "got %" PRIu64,
                field, count % 2 ? count : skip);
}

const struct method PER_BACKEND(rocrand_normal) = {
    .name = "rocrand",
    .flags = METHOD_IN_ORDER,
    .engines = (const char *const[]){ROCRAND_ENGINES, NULL},
    .check_draw = check_draw,
    .read_variates = read_normals,
    .kernel = PER_BACKEND(scale_normals),
    .advance = advance,
    .workspace_size = room_for_one_normal,
    KNOWN_DRAWS(KNOWN(0x98915B4E1A532A4F, RNGD_FLOAT32, {0.3}, {1.7})),
};
