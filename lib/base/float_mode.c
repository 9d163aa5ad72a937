/* The control register is used directly where we know it: <fenv.h> has no flush-to-zero. */
#include "base/float_mode.h"

#if defined(__SSE2__)
#include <xmmintrin.h>

enum {
    STANDARD = _MM_MASK_MASK
};

static float_mode read_mode(void)
{
    return _mm_getcsr() & ~(unsigned)_MM_EXCEPT_MASK;
}

static void write_mode(float_mode mode)
{
    _mm_setcsr((unsigned)mode | (_mm_getcsr() & _MM_EXCEPT_MASK));
}
#elif defined(__aarch64__)
enum {
    STANDARD = 0
};

static float_mode read_mode(void)
{
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
#include <fenv.h>

enum {
    STANDARD = FE_TONEAREST
};

static float_mode read_mode(void)
{
    return (float_mode)fegetround();
}

static void write_mode(float_mode mode)
{
    fesetround((int)mode);
}
#endif

float_mode float_mode_enter(void)
{
    float_mode callers = read_mode();
    if (callers != STANDARD)
        write_mode(STANDARD);
    return callers;
}

void float_mode_leave(float_mode callers)
{
    if (callers != STANDARD)
        write_mode(callers);
}
