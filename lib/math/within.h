/* The usual answer when a long array is checked. */
#ifndef RNGD_WITHIN_H
#define RNGD_WITHIN_H

#include "simd/simd.h"

/* False for a NaN. */
bool PER_BACKEND(all_within)(const double *values, size_t count, double low, double high);

#endif
