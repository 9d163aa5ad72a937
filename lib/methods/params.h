/* Where the parameters are, for the distributions whose kernels are not beside their descriptors.
 */
#ifndef RNGD_METHODS_PARAMS_H
#define RNGD_METHODS_PARAMS_H

#include "core/distribution.h"

enum {
    UNIFORM_MIN,
    UNIFORM_MAX,
    UNIFORM_DIAG_NUM,
    UNIFORM_DIAG_STEP,
    UNIFORM_DIAG_VAL
};

/* The bounds are the truncated normal's. */
enum {
    NORMAL_MEAN,
    NORMAL_STD,
    NORMAL_MIN,
    NORMAL_MAX
};

static inline bool has_default_bounds(const rngd_sampler *sampler)
{
    return !sampler->arguments[NORMAL_MIN].given && !sampler->arguments[NORMAL_MAX].given;
}

enum {
    LOGNORMAL_MU,
    LOGNORMAL_SIGMA
};

enum {
    GAMMA_ALPHA,
    GAMMA_SCALE
};

enum {
    BETA_ALPHA,
    BETA_BETA
};

enum {
    INTEGERS_MIN,
    INTEGERS_MAX
};

enum {
    PERMUTATION_N,
    PERMUTATION_WEIGHTS,
    PERMUTATION_LOGITS
};

enum {
    POISSON_LAMBDA
};

enum {
    BINOMIAL_N,
    BINOMIAL_P,
    BINOMIAL_PARAM_DTYPE
};

/* The choices of BINOMIAL_PARAM_DTYPE. */
enum {
    PARAMS_IN_FLOAT32,
    PARAMS_IN_FLOAT64
};

#endif
