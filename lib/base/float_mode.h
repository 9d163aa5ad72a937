/*
 * The published bits assume rounding to nearest, subnormals and no traps. A caller may have set
 * otherwise, if only by linking something built with -ffast-math, so each entry point that computes
 * switches to the standard mode and back. The work between belongs in a function of its own.
 */
#ifndef RNGD_BASE_FLOAT_MODE_H
#define RNGD_BASE_FLOAT_MODE_H

#include <stdint.h>

typedef uint64_t float_mode;

/* Sets the standard mode, and returns the one it found. */
float_mode float_mode_enter(void);

void float_mode_leave(float_mode callers);

#endif
