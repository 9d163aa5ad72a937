/* Parameters that several descriptors share. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_FIELDS_H
#define RNGD_DISTRIBUTIONS_SHARED_FIELDS_H

#include "core/param.h"

#define LOC_FIELDS                                                                         \
    .name = "loc", .domain = FINITE_REALS, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(0), \
    .example = "0", .aliases = {"location", "mu", "mean", "median", "x0"}

#define SCALE_FIELDS                                                                              \
    .name = "scale", .domain = NONNEGATIVE_REALS, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(1), \
    .example = "1"

/* Pieces of log densities, whose grammar has no abs() or exp(). */
#define STANDARDISED "((x - loc) / scale)"
#define SIZE_OF(term) "(" term "^2)^0.5"
#define EXP_OF_MINUS(term) "2.718281828459045^(0 - " term ")"

#define NORMAL_LOG_DENSITY "0 - ((x - mean) / std)^2 / 2"

#define NORMAL_MEAN_FIELDS                                                                        \
    .name = "mean", .domain = NORMAL_MEAN_DOMAIN, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(0), \
    .example = "0", .aliases = {"loc", "mu", "location"}

#define NORMAL_STD_FIELDS                                                                       \
    .name = "std", .domain = NORMAL_STD_DOMAIN, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(1), \
    .example = "1", .aliases = {"scale", "sd", "sigma", "stddev", "stdev"}

#endif
