/* The uniform law on [min, max). */
#ifndef RNGD_LAWS_UNIFORM_LAW_H
#define RNGD_LAWS_UNIFORM_LAW_H

#include <math.h>

#include "laws/bits.h"
#include "math/round_to_type.h"

struct uniform_bounds {
    vf64 min, max;
};

/* Rounded up, which keeps values in [min, max), but not past the type. One point is just rounded.
 */
SIMD_INLINE struct uniform_bounds uniform_bounds_in_type(vf64 min, vf64 max,
                                                         const struct float_format *format)
{
    const vf64 largest = f64_splat(format->largest);
    const vi64 is_point = (vi64)(min == max);

    if (format->epsilon == DBL_EPSILON)
        return (struct uniform_bounds){min, max};
    if (mask64_any(is_point)) {
        min = f64_select(is_point, round_to_type(min, format), min);
        max = f64_select(is_point, min, max);
    }
    return (struct uniform_bounds){f64_min(round_up_to_type(min, format), largest),
                                   f64_min(round_up_to_type(max, format), largest)};
}

/*
 * Defines the law in one precision, for bounds that belong to the type. `factor` is 2 where the
 * bounds are halved to keep their difference finite. Rounding can reach max, so values stop at
 * `last`, just below it unless that is below min.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define DEFINE_UNIFORM_LAW(name, element, signed_bits, bits)                                \
    struct uniform_law_##name {                                                             \
        v##name low, width, factor, last;                                                   \
    };                                                                                      \
    LAW struct uniform_law_##name uniform_law_of_##name(v##name min, v##name max)           \
    {                                                                                       \
        signed_bits overflows = (signed_bits)(max - min == (element)INFINITY);              \
        v##name shrink = name##_select(overflows, name##_splat(0.5F), name##_splat(1));     \
        v##name below_positive = (v##name)((bits)max - 1);                                  \
        v##name below_other = -(v##name)((bits)name##_abs(max) + 1);                        \
        v##name below = name##_select((signed_bits)(max > 0), below_positive, below_other); \
        return (struct uniform_law_##name){                                                 \
            .low = min * shrink,                                                            \
            .width = max * shrink - min * shrink,                                           \
            .factor = name##_select(overflows, name##_splat(2), name##_splat(1)),           \
            .last = name##_select((signed_bits)(min == max), max, below),                   \
        };                                                                                  \
    }                                                                                       \
    LAW v##name uniform_value_##name(struct uniform_law_##name law, bits word)              \
    {                                                                                       \
        v##name x = (law.low + law.width * half_open_##name(word)) * law.factor;            \
        return name##_select((signed_bits)(x > law.last), law.last, x);                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_UNIFORM_LAW(f64, double, vi64, vu64)
DEFINE_UNIFORM_LAW(f32, float, vi32, vu32)

#endif
