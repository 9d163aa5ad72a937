/* The array kernels of gamma_functions.h. */
#include "special/gamma_functions.h"

#include "special/kernel.h"

SF_DEFINE_KERNEL(gamma)
SF_DEFINE_KERNEL(lgamma)
SF_DEFINE_KERNEL(digamma)
SF_DEFINE_KERNEL(stirlerr)
