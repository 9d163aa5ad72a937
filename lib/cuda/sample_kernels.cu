/* The methods that run on a GPU, and their kernels. */
#include "cuda/any_fill.h"
#include "cuda/gpu_schedules.h"
#include "cuda/pair_fill.h"
#include "cuda/vector_fill.h"
#include "recipes/bernoulli_recipe.h"
#include "recipes/beta_recipe.h"
#include "recipes/categorical_recipe.h"
#include "recipes/cauchy_recipe.h"
#include "recipes/chi_square_recipe.h"
#include "recipes/exponential_recipe.h"
#include "recipes/geometric_recipe.h"
#include "recipes/gumbel_recipe.h"
#include "recipes/hypergeometric_recipe.h"
#include "recipes/integers_recipe.h"
#include "recipes/laplace_recipe.h"
#include "recipes/logistic_recipe.h"
#include "recipes/negative_binomial_recipe.h"
#include "recipes/pareto_recipe.h"
#include "recipes/student_t_recipe.h"
#include "recipes/triangular_recipe.h"
#include "recipes/weibull_recipe.h"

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
        {"cauchy", "inverse", launch_any<cauchy_recipe>, EITHER(plain_schedule<cauchy_recipe>)},
        {"laplace", "inverse", launch_any<laplace_recipe>, EITHER(plain_schedule<laplace_recipe>)},
        {"logistic", "inverse", launch_any<logistic_recipe>,
         EITHER(plain_schedule<logistic_recipe>)},
        {"gumbel", "inverse", launch_any<gumbel_recipe>, EITHER(plain_schedule<gumbel_recipe>)},
        {"weibull", "inverse", launch_any<weibull_recipe>, EITHER(plain_schedule<weibull_recipe>)},
        {"pareto", "inverse", launch_any<pareto_recipe>, EITHER(plain_schedule<pareto_recipe>)},
        {"triangular", "inverse", launch_any<triangular_recipe>,
         EITHER(plain_schedule<triangular_recipe>)},
        {"student-t", "bailey", launch_any<student_t_recipe>,
         TWO_WORDS(plain_schedule<student_t_recipe>)},
        {"chi-square", "marsaglia-tsang", launch_any<chi_square_recipe>, {}},
        {"geometric", "inverse", launch_any<geometric_recipe>,
         TWO_WORDS(plain_schedule<geometric_recipe>)},
        {"negative-binomial", "gamma-poisson", launch_any<negative_binomial_recipe>, {}},
        {"hypergeometric", "ratio-of-uniforms", launch_any<hypergeometric_recipe>, {}},
        {"multivariate-normal", "cholesky", launch_vectors<normal_piece, PANEL_ROWS>, {}},
        {"dirichlet", "gamma-ratio", launch_vectors<dirichlet_piece, WHOLE_VECTOR>, {}},
        {"multinomial", "halving", launch_vectors<multinomial_piece, 1>, {}},
    };
    return index < sizeof methods / sizeof methods[0] ? &methods[index] : nullptr;
}
