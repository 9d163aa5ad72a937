/* The array kernels of zeta.h. */
#include "special/zeta.h"

#include "special/kernel.h"

SF_DEFINE_KERNEL(zeta)
SF_DEFINE_KERNEL(polygamma)
