/* A histogram for the terminal, in constant memory. */
#pragma once

#include "support.h"

void plot_take(const char *bytes, size_t length); /* whole values, in the text format */
void plot_print(void);
