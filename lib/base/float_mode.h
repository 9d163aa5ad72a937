/*
 * The published bits assume rounding to nearest, subnormals and no traps. A caller may have set
 * otherwise, if only by linking something built with -ffast-math, so each entry point that computes
 * switches to the standard mode and back. The work between belongs in a function of its own.
 */
#ifndef RNGD_BASE_FLOAT_MODE_H
#define RNGD_BASE_FLOAT_MODE_H

#include <stdint.h>

typedef uint64_t float_mode;

/* The control register is used directly where we know it: <fenv.h> has no flush-to-zero. */
#if defined(__SSE2__)
#include <xmmintrin.h>

#define FLOAT_MODE_STANDARD _MM_MASK_MASK

static inline float_mode float_mode_read(void)
{
    return _mm_getcsr() & ~(unsigned)_MM_EXCEPT_MASK;
}
#elif defined(__aarch64__)
#define FLOAT_MODE_STANDARD 0

static inline float_mode float_mode_read(void)
{
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
#else
#include <fenv.h>

#define FLOAT_MODE_STANDARD FE_TONEAREST

static inline float_mode float_mode_read(void)
{
    return (float_mode)fegetround();
}
#endif

/* Not inline, so that no load or store of the work can be moved across it. */
void float_mode_write(float_mode mode);

/* Sets the standard mode, and returns the one it found. Usually that costs one read. */
static inline float_mode float_mode_enter(void)
{
    float_mode callers = float_mode_read();
    if (callers != FLOAT_MODE_STANDARD)
        float_mode_write(FLOAT_MODE_STANDARD);
    return callers;
}

static inline void float_mode_leave(float_mode callers)
{
    if (callers != FLOAT_MODE_STANDARD)
        float_mode_write(callers);
}

#endif
