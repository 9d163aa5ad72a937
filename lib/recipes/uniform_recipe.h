/* The inputs of the uniform law. */
#ifndef RNGD_RECIPES_UNIFORM_RECIPE_H
#define RNGD_RECIPES_UNIFORM_RECIPE_H

#include "laws/uniform_law.h"
#include "recipes/inputs.h"

enum {
    UNIFORM_MIN,
    UNIFORM_MAX,
    UNIFORM_DIAG_NUM,
    UNIFORM_DIAG_STEP,
    UNIFORM_DIAG_VAL
};

#define UNIFORM_MIN_DOMAIN FINITE_REALS
#define UNIFORM_MAX_DOMAIN FINITE_REALS

/* A narrow type may have no value from min to below max, though they are in order. */
SIMD_INLINE bool uniform_is_empty(double min, double max, const struct float_format *format)
{
    const vf64 low = f64_splat(min), high = f64_splat(max);

    /* Bounds more than a step of the type apart need no rounding to tell. */
    if (min == max ||
        mask64_any((vi64)(high - low >
                          (f64_abs(low) + f64_abs(high) + format->least_normal) * format->epsilon)))
        return false;

    struct uniform_bounds bounds = uniform_bounds_in_type(low, high, format);
    return bounds.min[0] == bounds.max[0] && max <= format->largest;
}

SIMD_INLINE struct uniform_law_f64 uniform_set_up(const struct inputs *in)
{
    return uniform_law_of_f64(real_input(in, UNIFORM_MIN), real_input(in, UNIFORM_MAX));
}

SIMD_INLINE struct uniform_law_f32 uniform_set_up_narrow(const struct inputs *in)
{
    const struct uniform_bounds bounds = uniform_bounds_in_type(
        real_input(in, UNIFORM_MIN), real_input(in, UNIFORM_MAX), in->format);
    return uniform_law_of_f32(f32_from_f64(bounds.min), f32_from_f64(bounds.max));
}

SIMD_INLINE vf32 uniform_recipe_narrow(const struct inputs *in)
{
    return uniform_value_f32(uniform_set_up_narrow(in), word_of(in->bits));
}

SIMD_LONG vf64 uniform_recipe(const struct inputs *in)
{
    if (in->is_narrow)
        return f64_from_f32(uniform_recipe_narrow(in));
    return uniform_value_f64(uniform_set_up(in), in->bits.b);
}

#endif
