/* Parameters that several descriptors share. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_FIELDS_H
#define RNGD_DISTRIBUTIONS_SHARED_FIELDS_H

#include "core/param.h"

#define LOC_FIELDS \
    DEFAULTS_TO(0, "loc", FINITE_REALS), .aliases = {"location", "mu", "mean", "median", "x0"}

#define SCALE_FIELDS DEFAULTS_TO(1, "scale", NONNEGATIVE_REALS)

/* Pieces of log densities, whose grammar has no abs() or exp(). */
#define STANDARDISED "((x - loc) / scale)"
#define SIZE_OF(term) "(" term "^2)^0.5"
#define EXP_OF_MINUS(term) "2.718281828459045^(0 - " term ")"

#define NORMAL_LOG_DENSITY "0 - ((x - mean) / std)^2 / 2"

#define NORMAL_MEAN_FIELDS \
    DEFAULTS_TO(0, "mean", NORMAL_MEAN_DOMAIN), .aliases = {"loc", "mu", "location"}

#define NORMAL_STD_FIELDS \
    DEFAULTS_TO(1, "std", NORMAL_STD_DOMAIN), .aliases = {"scale", "sd", "sigma", "stddev", "stdev"}

#endif
