/* The array kernels of erfinv.h. */
#include "special/erfinv.h"

#include "special/kernel.h"

SF_DEFINE_KERNEL(erfinv)
SF_DEFINE_KERNEL(erfcinv)
SF_DEFINE_KERNEL(ndtri)
