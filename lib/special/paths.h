/*
 * How a function is made of its paths.
 *
 * Each has a common path, and may have a rare one. The common path declines a lane by returning NaN
 * there, and the rare path then answers for it. Whatever is still NaN, and the result for any NaN
 * argument, becomes the canonical NaN.
 */
#ifndef RNGD_SPECIAL_PATHS_H
#define RNGD_SPECIAL_PATHS_H

#include "special/lanes.h"

struct sf_value {
    vf64 re, im;
};

SIMD_INLINE struct sf_value sf_real(vf64 re)
{
    return (struct sf_value){re, f64_splat(0)};
}

/*
 * Gives both paths one shape, as sf_NAME_common and sf_NAME_rare, and joins them in sf_NAME_f64.
 * Where sf_NAME_may_serve is false, the common path would decline every lane.
 */
#define SF_DEFINE_PATHS(name, may_serve, common_call, rare_call)                            \
    SIMD_INLINE bool sf_##name##_may_serve(vf64 x)                                          \
    {                                                                                       \
        (void)x;                                                                            \
        return may_serve;                                                                   \
    }                                                                                       \
    SIMD_INLINE vf64 sf_##name##_common(vf64 x, vf64 y)                                     \
    {                                                                                       \
        (void)y;                                                                            \
        return common_call;                                                                 \
    }                                                                                       \
    SIMD_INLINE vf64 sf_##name##_rare(vf64 x, vf64 y)                                       \
    {                                                                                       \
        vf64 result = rare_call;                                                            \
        return replace(result, is_nan(result) | is_nan(x) | is_nan(y), NAN);                \
    }                                                                                       \
    SIMD_INLINE struct sf_value sf_##name##_f64(vf64 x, vf64 y)                             \
    {                                                                                       \
        vf64 result = sf_##name##_may_serve(x) ? sf_##name##_common(x, y) : f64_splat(NAN); \
        vi64 declined = is_nan(result);                                                     \
        if (mask64_any(declined))                                                           \
            result = f64_select(declined, sf_##name##_rare(x, y), result);                  \
        return sf_real(result);                                                             \
    }

/* A function made of NAME_common and NAME_rare. The arguments are (x) or (x, y). */
#define SF_DEFINE_FUNCTION(name, arguments) \
    SF_DEFINE_PATHS(name, true, name##_common arguments, name##_rare arguments)

/* The same, where whole arrays are apt to lie outside the lanes of NAME_covers. */
#define SF_DEFINE_FUNCTION_WITH_TAIL(name) \
    SF_DEFINE_PATHS(name, mask64_any(name##_covers(x)), name##_common(x), name##_rare(x))

/* The same, where NAME_common serves the whole domain. */
#define SF_DEFINE_ONE_PATH_FUNCTION(name, arguments) \
    SF_DEFINE_PATHS(name, true, name##_common arguments, f64_splat(NAN))

#endif
