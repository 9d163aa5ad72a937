/* The array kernel of csinc.h. */
#include "special/csinc.h"

#include <string.h>

#include "special/kernel.h"

/* The first count values, or a vector's worth if there are more. */
SIMD_INLINE vf64 load_at_most(const double *from, size_t count)
{
    double lanes[LANES64] = {0};

    if (count >= LANES64)
        return f64_load(from);
    memcpy(lanes, from, count * sizeof(double));
    return f64_load(lanes);
}

void PER_BACKEND(sf_csinc)(double *out, const double *x, const double *y, size_t count)
{
    for (size_t i = 0; i < count; i += LANES64) {
        struct sf_value value =
            sf_csinc_f64(load_at_most(x + i, count - i), load_at_most(y + i, count - i));

        for (size_t lane = 0; lane < LANES64 && i + lane < count; lane++) {
            out[2 * (i + lane)] = value.re[lane];
            out[2 * (i + lane) + 1] = value.im[lane];
        }
    }
}
