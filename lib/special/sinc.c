/* The array kernels of sinc.h. */
#include "special/sinc.h"

#include "special/kernel.h"

SF_DEFINE_KERNEL(sinc)
SF_DEFINE_KERNEL(spherical_bessel_j0)
