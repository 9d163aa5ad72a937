/*
 * Box-Muller pairs. The state keeps only the position of a pair that is half used, so its second
 * value is worked out again when it is wanted.
 */
#include "compat/rocrand/box_muller.h"

#include <stdlib.h>

#include "compat/methods.h"
#include "compat/rocrand/rocrand.h"
#include "core/advance.h"
#include "distributions/shared/normal_scaling.h"

static rngd_dtype pair_type(const rngd_sampler *sampler)
{
    return is_single(sampler) ? RNGD_FLOAT32 : RNGD_FLOAT64;
}

/* Words 0 and 1 of each four. */
SIMD_INLINE vu64 load_two_words(const uint32_t *words)
{
    vu64 both = {0};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES64; lane++) {
        uint64_t two_words;
        memcpy(&two_words, words + 4 * u64_pair_order()[lane], sizeof two_words);
        both[lane] = two_words;
    }
    return both;
}

/* Two passes, because one pair's chain of operations is too long for the CPU to overlap with. */
SIMD_INLINE void transform(double *z, const uint32_t *words, size_t pairs, bool mrg, bool single)
{
    double units[BLOCK_VALUES / 2], angles[BLOCK_VALUES / 2];

    for (size_t i = 0; i < pairs; i += LANES64) {
        struct polar point;
        if (mrg) {
            vf64 turn = rocrand_unit(load_pair_words(words + 2 * i + 1, 2), true, true);
            point.u = rocrand_unit(load_pair_words(words + 2 * i, 2), true, true);
            point.angle = single ? as_float(turn * TWO_PI_F32) : turn * (4 * HALF_PI_HIGH);
        } else if (single) {
            point = polar_of_words(load_pair_words(words + 2 * i, 2),
                                   load_pair_words(words + 2 * i + 1, 2));
        } else {
            point = polar_of_word_pairs(load_two_words(words + 4 * i),
                                        load_two_words(words + 4 * i + 2));
        }
        f64_store(units + i, point.u);
        f64_store(angles + i, point.angle);
    }
    for (size_t i = 0; i < pairs; i += LANES64)
        store_normal_pairs(z + 2 * i, f64_load(units + i), f64_load(angles + i), single);
}

/* Writes whole vectors of pairs. */
static rngd_status read_pairs(rngd_gen *gen, rngd_dtype type, double *z, size_t pairs)
{
    uint32_t words[2 * BLOCK_VALUES + WORDS_PADDING];
    rngd_status status = read_padded(gen, words, pairs * gen->engine->pair_words[type]);

    if (status == RNGD_OK && type == RNGD_FLOAT32)
        transform(z, words, pairs, is_mrg(gen->engine), true);
    else if (status == RNGD_OK)
        transform(z, words, pairs, is_mrg(gen->engine), false);
    return status;
}

static rngd_status read_spare(const rngd_gen *gen, rngd_dtype type, double *z)
{
    rngd_gen earlier = {.engine = gen->engine, .state = gen->state};
    double pairs[2 * LANES64];

    earlier.state.position = gen->state.spares[type].pair_position;
    rngd_status status = read_pairs(&earlier, type, pairs, 1);
    free(earlier.work);
    if (status == RNGD_OK)
        *z = pairs[1];
    return status;
}

/* Notes whether the pair that ends at the position is half used. */
static void set_spare(struct gen_state *state, const rngd_engine *engine, rngd_dtype type,
                      bool owed)
{
    state->spares[type] =
        (struct spare){owed, {owed ? state->position - engine->pair_words[type] : 0}};
}

bool PER_BACKEND(box_muller_advance)(const rngd_sampler *sampler, const rngd_engine *engine,
                                     struct gen_state *state, uint64_t count)
{
    const rngd_dtype type = pair_type(sampler);

    if (count == 0)
        return true;
    count -= state->spares[type].owed;
    if (!advance_by_words(engine, state, count / 2 + count % 2, engine->pair_words[type]))
        return false;
    set_spare(state, engine, type, count % 2);
    return true;
}

rngd_status PER_BACKEND(box_muller_read)(rngd_draw *draw, uint64_t first, double *z, size_t count)
{
    const rngd_dtype type = pair_type(draw->sampler);
    rngd_gen *gen = draw->gen;
    double *kept = draw->workspace;
    rngd_status status = RNGD_OK;

    /* Within a draw, a spare is the one that the last block kept. */
    if (gen->state.spares[type].owed) {
        if (first > 0)
            *z = *kept;
        else
            status = read_spare(gen, type, z);
        z++, count--;
    }
    if (status == RNGD_OK)
        status = read_pairs(gen, type, z, (count + 1) / 2);
    if (status != RNGD_OK)
        return status;

    if (count % 2)
        *kept = z[count];
    set_spare(&gen->state, gen->engine, type, count % 2);
    return RNGD_OK;
}

void PER_BACKEND(scale_normals)(void *out, const struct block *block)
{
    if (!is_single(block->sampler)) {
        scale_normals_f64(out, block->variates, *block);
        return;
    }
    for (size_t i = 0, count = block->count; i < count; i += LANES32)
        f32_store((float *)out + i, f32_load_doubles(block->variates + i));
    scale_normals_f32(out, out, *block);
}

const struct method PER_BACKEND(box_muller) = {
    .name = "box-muller",
    .flags = METHOD_IN_ORDER,
    .engines = (const char *const[]){ROCRAND_PAIR_ENGINES, NULL},
    .read_variates = PER_BACKEND(box_muller_read),
    .kernel = PER_BACKEND(scale_normals),
    .advance = PER_BACKEND(box_muller_advance),
    .workspace_size = room_for_one_normal,
    KNOWN_DRAWS(KNOWN(0x8B70BF3F7A2C47D3, RNGD_FLOAT64, {0.3}, {1.7})),
};
