/* R's defaults: the kind "Mersenne-Twister", with normals by "Inversion". */
#include "compat/like_integers.h"
#include "compat/like_math.h"
#include "compat/like_reals.h"
#include "compat/likes.h"
#include "compat/r/r_sample.h"
#include "engines/twister.h"

/* The least int32 is R's NA. */
static bool keep_seed(struct like_seed *kept, const struct typed_seed *typed)
{
    return like_keep_number(kept, typed, INT32_MAX, INT32_MAX);
}

/* The window is a run of Marsaglia's congruential generator, from its 52nd number. */
static void start(const rngd_gen *gen, void *work)
{
    const int passed_over = 51;
    uint32_t *window = ((struct twister_work *)work)->window.narrow;
    uint32_t x = (uint32_t)rngd_gen_seed(gen);

    gen->engine->start(&gen->state, work);
    for (int i = -passed_over; i < TWISTER_WINDOW_BYTES / (int)sizeof x; i++) {
        x = 69069 * x + 1;
        if (i >= 0)
            window[i] = x;
    }
}

/* It is never 0: that word gives half of 1 / (2^32 - 1), as R has it to 16 digits. */
READER_INLINE double take_uniform(struct reader *reader)
{
    const uint32_t word = take_narrow(reader);
    return word ? word * 0x1p-32 : 0.5 * 2.328306437080797e-10;
}

READER_INLINE double spread_uniform(struct reader *reader, struct params params)
{
    return scaled_uniform(params, take_uniform(reader));
}

READER_INLINE double runif(struct reader *reader, struct params params)
{
    return params.at[0].real == params.at[1].real ? params.at[0].real
                                                  : spread_uniform(reader, params);
}

/* The top 27 bits of one uniform, with another below them, give the area to the left. */
READER_INLINE double normal_area(struct reader *reader, struct params params)
{
    if (params.at[1].natural << 1 == 0) /* either zero */
        return 0.5;

    const uint32_t high = take_narrow(reader) >> 5;
    return (high + take_uniform(reader)) * 0x1p-27;
}

DEFINE_REPLAY(each_spread_uniform, double, spread_uniform)
DEFINE_REPLAY(each_runif, double, runif)
DEFINE_REPLAY(normal_areas, double, normal_area)

/* Comparing fixed bounds for each value would add a quarter to the time. */
static void uniforms(void *out, const struct run *run)
{
    const bool has_spread = run->step == 0 && run->params[0]->real != run->params[1]->real;
    (has_spread ? each_spread_uniform : each_runif)(out, run);
}

/* The quantiles of a block of areas are taken together, on vectors. */
static void normals(void *values, const struct run *run)
{
    VECTOR_ALIGNED double z[BLOCK_VALUES];
    const size_t step = run->step;
    const double fixed_mean = run->params[0]->real, fixed_std = run->params[1]->real;
    struct run block = *run;
    double *out = values;

    /* A run that varies is never longer than a block. */
    for (size_t left = run->count; left > 0; left -= block.count, out += block.count) {
        block.count = left < BLOCK_VALUES ? left : BLOCK_VALUES;
        normal_areas(z, &block);
        like_math_pad(z, block.count);
        run->draw->gen->like_math->quantiles(z, block.count);
        for (size_t i = 0; !step && fixed_std != 0 && i < block.count; i++)
            out[i] = fixed_mean + fixed_std * z[i];
        for (size_t i = 0; (step || fixed_std == 0) && i < block.count; i++) {
            const double mean = run->params[0][i * step].real, std = run->params[1][i * step].real;
            out[i] = std == 0 ? mean : mean + std * z[i];
        }
    }
}

const struct rngd_like like_r = {
    .name = "r",
    .summary = "R's set.seed(seed), from R 3.6 on",
    .engine = "mt19937",
    .seeds = "a whole number from -2147483647 to 2147483647",
    .keep_seed = keep_seed,
    .start = start,
    .replays = REPLAYS(
        {"uniform", "runif", 2, FLOAT64_ONLY, .fill = uniforms, .check = check_uniform_width},
        {"normal", "rnorm", 2, FLOAT64_ONLY, .fill = normals},
        {"integers", "sample.int", 2, INT64_ONLY, .fill = r_integers, .check = r_check_integers},
        {"permutation", "sample.int", 1, INT64_ONLY, .fill = r_permutation,
         .check = r_check_permutation, .workspace_size = r_permutation_size}),
};
