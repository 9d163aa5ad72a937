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
READER_INLINE double take_uniform(struct reader *reader, size_t sure)
{
    const uint32_t word = take_narrow(reader, sure);
    return word ? word * 0x1p-32 : 0.5 * 2.328306437080797e-10;
}

static bool has_no_width(union scalar min, union scalar max)
{
    return min.real == max.real;
}

static void uniforms(void *out, const struct run *run)
{
    scale_uniforms(out, run, take_uniform);
}

/* The top 27 bits of one uniform, with another below them, give the area to the left. */
static void standard_normals(rngd_draw *draw, double *z, size_t count)
{
    union word_buffer buffer;
    struct reader reader = reader_open(draw->gen, &buffer);

    for (size_t i = 0; i < count; i++) {
        const uint32_t high = take_narrow(&reader, 2 * (count - i)) >> 5;
        z[i] = (high + take_uniform(&reader, 2 * (count - i) - 1)) * 0x1p-27;
    }
    like_math_pad(z, count);
    draw->gen->like_math->quantiles(z, count);
}

static bool has_no_spread(union scalar mean, union scalar std)
{
    (void)mean;
    return std.real == 0;
}

static void normals(void *out, const struct run *run)
{
    scale_normals(out, run, standard_normals);
}

const struct rngd_like like_r = {
    .name = "r",
    .summary = "R's set.seed(seed), from R 3.6 on",
    .engine = "mt19937",
    .seeds = "a whole number from -2147483647 to 2147483647",
    .keep_seed = keep_seed,
    .start = start,
    .replays =
        {
            {"uniform", "runif", FLOAT64_ONLY, .is_constant = has_no_width,
             .check = check_uniform_width, .fill = uniforms},
            {"normal", "rnorm", FLOAT64_ONLY, .is_constant = has_no_spread, .fill = normals},
            {"integers", "sample.int", INT64_ONLY, .check = r_check_integers, .fill = r_integers},
            {"permutation", "sample.int", INT64_ONLY, .check = r_check_permutation,
             .workspace_size = r_permutation_size, .fill = r_permutation},
        },
};
