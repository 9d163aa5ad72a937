/* A histogram for the terminal, in constant memory. */
#ifndef RNGD_CLIENT_PLOT_H
#define RNGD_CLIENT_PLOT_H

#include "support.h"

void plot_take(const char *bytes, size_t length); /* whole values, in the text format */
void plot_print(void);

#endif
