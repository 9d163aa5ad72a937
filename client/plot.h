/* A histogram for the terminal, in constant memory. */
#ifndef RNGD_CLIENT_PLOT_H
#define RNGD_CLIENT_PLOT_H

#include <stddef.h>

/* Takes the next bytes of a reply in the text format. */
void plot_take(const char *bytes, size_t length);
void plot_print(void);

#endif
