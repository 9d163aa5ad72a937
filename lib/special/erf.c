/* The array kernels of erf.h. */
#include "special/erf.h"

#include "special/kernel.h"

SF_DEFINE_KERNEL(erf)
SF_DEFINE_KERNEL(erfc)
SF_DEFINE_KERNEL(erfcx)
SF_DEFINE_KERNEL(ndtr)
SF_DEFINE_KERNEL(log_ndtr)
