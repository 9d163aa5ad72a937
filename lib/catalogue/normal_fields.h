/* What the descriptors of the normal and the truncated normal share. */
#ifndef RNGD_CATALOGUE_NORMAL_FIELDS_H
#define RNGD_CATALOGUE_NORMAL_FIELDS_H

#define NORMAL_LOG_DENSITY "0 - ((x - mean) / std)^2 / 2"

#define NORMAL_MEAN_FIELDS                                                                        \
    .name = "mean", .domain = NORMAL_MEAN_DOMAIN, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(0), \
    .example = "0", .aliases = {"loc", "mu", "location"}

#define NORMAL_STD_FIELDS                                                                       \
    .name = "std", .domain = NORMAL_STD_DOMAIN, .flags = RNGD_PARAM_PER_VALUE, DEFAULT_REAL(1), \
    .example = "1", .aliases = {"scale", "sd", "sigma", "stddev", "stdev"}

#endif
