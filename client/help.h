/* --help. What it says of distributions, engines and functions comes from the daemon. */
#ifndef RNGD_CLIENT_HELP_H
#define RNGD_CLIENT_HELP_H

#include "http.h"

const json_t *catalogue_find(const json_t *catalogue, const char *list, const char *name);
void command_help(void);

#endif
