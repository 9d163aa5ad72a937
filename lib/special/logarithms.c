/* The array kernels of logarithms.h. */
#include "special/logarithms.h"

#include "special/kernel.h"

SF_DEFINE_KERNEL(log1p)
SF_DEFINE_KERNEL(xlog1py)
SF_DEFINE_KERNEL(entr)
