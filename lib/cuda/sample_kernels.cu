/* The methods that run on a GPU, and their kernels. */
#include "cuda/any_fill.h"
#include "cuda/gpu_schedules.h"
#include "cuda/pair_fill.h"
#include "recipes/bernoulli_recipe.h"
#include "recipes/beta_recipe.h"
#include "recipes/categorical_recipe.h"
#include "recipes/exponential_recipe.h"
#include "recipes/integers_recipe.h"

SIMD_INLINE vu32 words_recipe(const inputs *in)
{
    return word_of(in->bits);
}

/* The grouped kernels of a law whose values take one word, two, or either. */
// clang-format off
#define ONE_WORD(schedule) {launch_groups<schedule, 1>, nullptr}
#define TWO_WORDS(schedule) {nullptr, launch_groups<schedule, 2>}
#define EITHER(schedule) {launch_groups<schedule, 1>, launch_groups<schedule, 2>}
// clang-format on

const gpu_method *gpu_method_at(size_t index)
{
    static const gpu_method methods[] = {
        {"uniform",
         "affine",
         launch_any<uniform_recipe>,
         {launch_groups<narrow_uniform_schedule, 1>, launch_groups<uniform_schedule, 2>}},
        {"normal",
         "inverse",
         launch_any<normal_recipe>,
         {launch_groups<narrow_normal_schedule, 1>, launch_groups<normal_schedule, 2>}},
        {"normal", "box-muller", launch_pairs, {}},
        {"truncated-normal", "inverse", launch_any<truncated_normal_recipe>,
         EITHER(truncated_normal_schedule)},
        {"binomial", "btrd", launch_any<binomial_recipe>,
         TWO_WORDS(count_schedule<binomial_set_up>)},
        {"words", "raw", launch_any<words_recipe>, ONE_WORD(plain_schedule<words_recipe>)},
        {"integers", "multiply", launch_any<integers_recipe>,
         TWO_WORDS(plain_schedule<integers_recipe>)},
        {"bernoulli", "threshold", launch_any<bernoulli_recipe>,
         TWO_WORDS(plain_schedule<bernoulli_recipe>)},
        {"poisson", "btrd", launch_any<poisson_recipe>, TWO_WORDS(count_schedule<poisson_set_up>)},
        {"exponential", "inverse", launch_any<exponential_recipe>,
         EITHER(plain_schedule<exponential_recipe>)},
        {"lognormal", "inverse", launch_any<lognormal_recipe>, EITHER(lognormal_schedule)},
        {"gamma", "marsaglia-tsang", launch_any<gamma_recipe>, TWO_WORDS(gamma_schedule)},
        {"beta", "gamma-ratio", launch_any<beta_recipe>, {}},
        {"categorical", "inverse", launch_any<categorical_recipe>,
         TWO_WORDS(plain_schedule<categorical_recipe>)},
    };
    return index < sizeof methods / sizeof methods[0] ? &methods[index] : nullptr;
}
