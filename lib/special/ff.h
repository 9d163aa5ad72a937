/* Float-float arithmetic, which is to floats what special/dd.h is to doubles, and its lane helpers.
 */
#ifndef RNGD_SPECIAL_FF_H
#define RNGD_SPECIAL_FF_H

#include "special/lanes.h"

#define WHERE32(comparison) ((vi32)(comparison))

/* Adding this to a number below 2^22 rounds it to a whole one, held in the sum's low bits. */
#define ROUNDING_SHIFT_F32 0x1.8p23F

SIMD_INLINE vi32 f32_is_nan(vf32 x)
{
    return WHERE32(x != x); // NOLINT(misc-redundant-expression)
}

SIMD_INLINE vf32 f32_nan_unless(vi32 mask, vf32 x)
{
    return (vf32)(~mask | (vi32)x);
}

SIMD_INLINE vf32 f32_zero_unless(vi32 mask, vf32 x)
{
    return (vf32)(mask & (vi32)x);
}

/* These two keep NaN. */
SIMD_INLINE vf32 f32_at_most(vf32 x, float limit)
{
    return f32_min(f32_splat(limit), x);
}

SIMD_INLINE vf32 f32_at_least(vf32 x, float limit)
{
    return f32_max(f32_splat(limit), x);
}

/* The unevaluated sum hi + lo. */
struct ff {
    vf32 hi, lo;
};

SIMD_INLINE vf32 ff_round(struct ff a)
{
    return a.hi + a.lo;
}

/* Exact if |a| >= |b|, if a is 0, or if the sum needs no rounding. */
SIMD_INLINE struct ff ff_fast_sum(vf32 a, vf32 b)
{
    vf32 sum = a + b;
    return (struct ff){sum, b - (sum - a)};
}

/* Exact. */
SIMD_INLINE struct ff ff_sum(vf32 a, vf32 b)
{
    vf32 sum = a + b;
    vf32 from_b = sum - a;
    return (struct ff){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Exact, barring underflow. */
SIMD_INLINE struct ff ff_product(vf32 a, vf32 b)
{
    vf32 product = a * b;
    return (struct ff){product, f32_fma(a, b, -product)};
}

SIMD_INLINE struct ff ff_times(struct ff a, vf32 b)
{
    struct ff product = ff_product(a.hi, b);
    return (struct ff){product.hi, f32_fma(a.lo, b, product.lo)};
}

SIMD_INLINE vf32 ff_round_times(struct ff a, vf32 b)
{
    return f32_fma(a.hi, b, a.lo * b);
}

/* a b as one float. Let a be the one with the smaller lo. */
SIMD_INLINE vf32 ff_round_product(struct ff a, struct ff b)
{
    return f32_fma(a.hi, b.hi, f32_fma(a.hi, b.lo, a.lo * ff_round(b)));
}

/* 1 / b must be a normal number. */
SIMD_INLINE struct ff ff_over(struct ff a, vf32 b)
{
    vf32 inverse = 1.0F / b;
    vf32 quotient = a.hi * inverse;
    return (struct ff){quotient, (f32_fma(-quotient, b, a.hi) + a.lo) * inverse};
}

#endif
