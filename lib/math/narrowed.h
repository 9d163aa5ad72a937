/* From float32 to float16 and bfloat16, on the bits: a carry out of the fraction is just right. */
#ifndef RNGD_MATH_NARROWED_H
#define RNGD_MATH_NARROWED_H

#include "base/dtype.h"
#include "simd/simd.h"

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

/* In the low half of each lane. base/dtype.h says what x may be. */
SIMD_INLINE vu32 narrowed(vf32 x, rngd_dtype dtype, bool down)
{
    vu32 negative = (vu32)((vi32)x >> 31);
    vu32 size = dtype == RNGD_FLOAT16 ? float16_size(f32_abs(x), negative, down)
                                      : drop_bits((vu32)f32_abs(x), 16, negative, down);
    return size | (negative & 0x8000);
}

#endif
