/* What the descriptors of the normal and the truncated normal share. */
#ifndef RNGD_CATALOGUE_NORMAL_FIELDS_H
#define RNGD_CATALOGUE_NORMAL_FIELDS_H

#define NORMAL_LOG_DENSITY "0 - ((x - mean) / std)^2 / 2"

#define NORMAL_MEAN_FIELDS                                                                  \
    .name = "mean", .domain = FINITE_REALS, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(0), \
    .example = "0", .aliases = {"loc", "mu", "location"}

#define NORMAL_STD_FIELDS                                                          \
    .name = "std", .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(1), .example = "1", \
    .aliases = {"scale", "sd", "sigma", "stddev", "stdev"}

#endif
