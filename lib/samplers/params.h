/* Where the parameters are, for the distributions whose methods span several files. */
#ifndef RNGD_SAMPLERS_PARAMS_H
#define RNGD_SAMPLERS_PARAMS_H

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
