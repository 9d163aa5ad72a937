/* How threads share a fill. */
#ifndef RNGD_API_THREADS_H
#define RNGD_API_THREADS_H

#include "rngd.h"

/* The fewest values that are worth a thread, or 0 if threads cannot share this draw. */
size_t shortest_slice(const rngd_draw *draw);

#endif
