/* The catalogue's rows, the default first. A row names a descriptor that its own file defines. */
#include "catalogue/backend.h"
#include "compat/like_math.h"
#include "core/distribution.h"
#include "math/narrow.h"
#include "math/within.h"
#include "simd/simd.h"

// clang-format off
#define ENGINES(ROW)                 \
    ROW(engine_philox)               \
    ROW(engine_mrg32k3a)             \
    ROW(engine_xorwow)               \
    ROW(engine_mtgp32)               \
    ROW(engine_sobol32)              \
    ROW(engine_scrambled_sobol32)    \
    ROW(engine_mt19937)              \
    ROW(engine_mt19937_64)           \
    ROW(engine_mt19937_64_seed_seq)  \
    ROW(engine_pcg64)                \
    ROW(engine_secure)               \
    ROW(engine_ars5)

#define DISTRIBUTIONS(ROW)                \
    ROW(distribution_uniform)             \
    ROW(distribution_normal)              \
    ROW(distribution_truncated_normal)    \
    ROW(distribution_binomial)            \
    ROW(distribution_words)               \
    ROW(distribution_integers)            \
    ROW(distribution_bernoulli)           \
    ROW(distribution_poisson)             \
    ROW(distribution_exponential)         \
    ROW(distribution_lognormal)           \
    ROW(distribution_gamma)               \
    ROW(distribution_beta)                \
    ROW(distribution_categorical)         \
    ROW(distribution_permutation)         \
    ROW(distribution_cauchy)              \
    ROW(distribution_laplace)             \
    ROW(distribution_logistic)            \
    ROW(distribution_gumbel)              \
    ROW(distribution_weibull)             \
    ROW(distribution_pareto)              \
    ROW(distribution_triangular)          \
    ROW(distribution_student_t)           \
    ROW(distribution_chi_square)          \
    ROW(distribution_geometric)           \
    ROW(distribution_negative_binomial)   \
    ROW(distribution_hypergeometric)      \
    ROW(distribution_multivariate_normal) \
    ROW(distribution_dirichlet)           \
    ROW(distribution_multinomial)
// clang-format on

#define DECLARE_ENGINE(name) extern const struct rngd_engine PER_BACKEND(name);
#define DECLARE_DISTRIBUTION(name) extern const struct rngd_distribution PER_BACKEND(name);
#define ADDRESS(name) &PER_BACKEND(name),

ENGINES(DECLARE_ENGINE)
DISTRIBUTIONS(DECLARE_DISTRIBUTION)

static const struct rngd_engine *const engines[] = {ENGINES(ADDRESS) NULL};
static const struct rngd_distribution *const distributions[] = {DISTRIBUTIONS(ADDRESS) NULL};

extern const struct rngd_function *const PER_BACKEND(functions)[];

const struct backend PER_BACKEND(backend) = {
    .name = BACKEND_NAME,
    .engines = engines,
    .distributions = distributions,
    .functions = PER_BACKEND(functions),
    .like_math = &PER_BACKEND(like_math),
    .narrow = PER_BACKEND(narrow_floats),
    .all_within = PER_BACKEND(all_within),
};
