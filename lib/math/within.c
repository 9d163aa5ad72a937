#include "math/within.h"

bool PER_BACKEND(all_within)(const double *values, size_t count, double low, double high)
{
    vi64 within = i64_splat(-1);
    size_t i = 0;

    for (; i + LANES64 <= count; i += LANES64) {
        vf64 x = f64_load(values + i);
        within &= (vi64)(x >= low) & (vi64)(x <= high);
    }
    while (i < count && values[i] >= low && values[i] <= high)
        i++;
    return i == count && mask64_all(within);
}
