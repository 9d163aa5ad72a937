/* From float32 to float16 and bfloat16, on the bits: a carry out of the fraction is just right. */
#include "math/narrow.h"

#include <string.h>

typedef uint16_t vu16_short __attribute__((vector_size(2 * LANES32)));

/* Rounds away the low `dropped` bits of a size. Where `negative` is set, down means larger. */
SIMD_INLINE vu32 drop_bits(vu32 size, unsigned dropped, vu32 negative, bool down)
{
    uint32_t mask = (1U << dropped) - 1;
    return (size + (down ? negative & mask : mask / 2 + (size >> dropped & 1))) >> dropped;
}

SIMD_INLINE vu32 float16_size(vf32 size, vu32 negative, bool down)
{
    const uint32_t bias_difference = (127U - 15) << 23, infinity = 0x7C00;
    vu32 normal = drop_bits((vu32)size - bias_difference, 13, negative, down);

    /* The floats just above 1/2 are 2^-24 apart, as float16's subnormals are. */
    vf32 shifted = size + 0.5F;
    vu32 subnormal = (vu32)shifted - (vu32)f32_splat(0.5F);
    if (down) {
        vf32 nearest = shifted - 0.5F;
        subnormal += ((vu32)(nearest > size) & ~negative) - ((vu32)(nearest < size) & negative);
    }

    vf32 finite = f32_select((vi32)(size < 0x1p-14F), (vf32)subnormal, (vf32)normal);
    return (vu32)f32_select((vi32)(size < 0x1p16F), finite, (vf32)u32_splat(infinity));
}

SIMD_INLINE vu16_short narrow(vf32 x, rngd_dtype dtype, bool down)
{
    vu32 negative = (vu32)((vi32)x >> 31);
    vu32 size = dtype == RNGD_FLOAT16 ? float16_size(f32_abs(x), negative, down)
                                      : drop_bits((vu32)f32_abs(x), 16, negative, down);
    return __builtin_convertvector(size | (negative & 0x8000), vu16_short);
}

void PER_BACKEND(narrow_floats)(uint16_t *out, const float *x, size_t count, rngd_dtype dtype,
                                bool down)
{
    for (size_t i = 0; i < count; i += LANES32) {
        vu16_short halves = narrow(f32_load(x + i), dtype, down);
        if (count - i >= LANES32)
            memcpy(out + i, &halves, sizeof halves);
        else
            memcpy(out + i, &halves, (count - i) * sizeof *out);
    }
}
