#include "math/arrays.h"

#include <string.h>

#include "math/narrowed.h"

typedef uint16_t vu16_short __attribute__((vector_size(2 * LANES32)));

void PER_BACKEND(narrow_floats)(uint16_t *out, const float *x, size_t count, rngd_dtype dtype,
                                bool down)
{
    for (size_t i = 0; i < count; i += LANES32) {
        vu16_short halves =
            __builtin_convertvector(narrowed(f32_load(x + i), dtype, down), vu16_short);
        if (count - i >= LANES32)
            memcpy(out + i, &halves, sizeof halves);
        else
            memcpy(out + i, &halves, (count - i) * sizeof *out);
    }
}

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
