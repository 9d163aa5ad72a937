/* What rngd-server can be asked to do. Each returns the exit status. */
#ifndef RNGD_COMMANDS_H
#define RNGD_COMMANDS_H

#include "cli/command_line.h"

/* Runs the daemon until SIGTERM or SIGINT. */
int serve(const struct options *options);

/* Runs the command in options->words. */
int administer(const struct options *options);

#endif
