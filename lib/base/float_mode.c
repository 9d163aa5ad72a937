#include "base/float_mode.h"

void float_mode_write(float_mode mode)
{
#if defined(__SSE2__)
    _mm_setcsr((unsigned)mode | (_mm_getcsr() & _MM_EXCEPT_MASK));
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#else
    fesetround((int)mode);
#endif
}
