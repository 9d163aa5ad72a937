/* The config file. */
#ifndef RNGD_CONFIG_FILE_H
#define RNGD_CONFIG_FILE_H

#include "base/options.h"

/* Reads "name = value" lines, overwriting them and text[length]. What was given earlier stays. */
bool options_parse_config(struct options *options, const char *path, char *text, size_t length);

#endif
