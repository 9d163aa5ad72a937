/* The inputs of the truncated normal law. */
#ifndef RNGD_RECIPES_TRUNCATED_NORMAL_RECIPE_H
#define RNGD_RECIPES_TRUNCATED_NORMAL_RECIPE_H

#include "laws/truncated_normal_law.h"
#include "recipes/normal_recipe.h"

enum {
    NORMAL_MIN = NORMAL_STD + 1,
    NORMAL_MAX
};

#define NORMAL_MIN_DOMAIN REALS(-INFINITY, DBL_MAX, "a finite number, or -Infinity for no bound")
#define NORMAL_MAX_DOMAIN REALS(-DBL_MAX, INFINITY, "a finite number, or Infinity for no bound")

SIMD_INLINE bool has_default_bounds(unsigned given)
{
    return !(given & (1U << NORMAL_MIN | 1U << NORMAL_MAX));
}

/* A narrow type may have no value between two bounds that are in order. */
SIMD_INLINE bool truncation_is_empty(vf64 min, vf64 max, const struct float_format *format)
{
    struct bounds bounds = bounds_in_type((struct truncation){.min = min, .max = max}, format);
    return mask64_any((vi64)(min != max) & (vi64)(bounds.least > bounds.most));
}

SIMD_INLINE struct truncated_normal_law truncated_normal_set_up(const struct inputs *in)
{
    struct truncation given = {real_input(in, NORMAL_MEAN), real_input(in, NORMAL_STD),
                               real_input(in, NORMAL_MIN), real_input(in, NORMAL_MAX)};

    if (has_default_bounds(in->given))
        given = default_truncation(given.mean, given.std);
    return truncated_normal_law_of(given, in->format);
}

SIMD_LONG vf64 truncated_normal_recipe(const struct inputs *in)
{
    const struct truncated_normal_law law = truncated_normal_set_up(in);
    return truncated_normal_value(&law, in->bits);
}

#endif
