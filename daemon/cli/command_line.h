/* Reads the settings from the command line and the config file. */
#ifndef RNGD_COMMAND_LINE_H
#define RNGD_COMMAND_LINE_H

#include "base/options.h"

#define EXIT_USAGE 2

/* Each logs what is wrong and returns false. Call options_free() either way. */

/* Reads the command line, then the config file for what that leaves out. */
bool options_load(struct options *options, int argc, char **argv);

void options_free(struct options *options);

/* The last word of an admin command. */
static inline const char *command_argument(const struct options *options)
{
    return options->words.at[options->words.count - 1];
}

#endif
