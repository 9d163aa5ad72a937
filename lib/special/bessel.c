/* The array kernels of bessel.h. */
#include "special/bessel.h"

#include "special/kernel.h"

SF_DEFINE_KERNEL(i0)
SF_DEFINE_KERNEL(i1)
SF_DEFINE_KERNEL(i0e)
SF_DEFINE_KERNEL(i1e)
