/* Reads the settings from the command line and the config file. */
#ifndef RNGD_COMMAND_LINE_H
#define RNGD_COMMAND_LINE_H

#include <stdio.h>

#include "base/options.h"

#define EXIT_USAGE 2

/* Each logs what is wrong and returns false. Call options_free() either way. */

/* Reads the command line, then the config file for what that leaves out. */
bool options_load(struct options *options, int argc, char **argv);

/* Reads "name = value" lines, overwriting them and text[length]. What was given earlier stays. */
bool options_parse_config(struct options *options, const char *path, char *text, size_t length);

void options_free(struct options *options);
void options_print_help(FILE *out);

#endif
