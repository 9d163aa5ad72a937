/*
 * How a float32 function is made. Its common path declines a lane by returning NaN there, and the
 * float64 function then answers for it, rounded. So the edge values of the two cannot differ.
 */
#ifndef RNGD_SPECIAL_FLOAT32_PATHS_F32_H
#define RNGD_SPECIAL_FLOAT32_PATHS_F32_H

#include "special/float32/ff.h"
#include "special/paths.h"

struct sf_value_f32 {
    vf32 re, im;
};

SIMD_INLINE struct sf_value_f32 sf_real_f32(vf32 re)
{
    return (struct sf_value_f32){re, f32_splat(0)};
}

/* Conversions do not all keep the canonical NaN. */
SIMD_INLINE vf32 fill_declined(vi32 declined, vf32 rare, vf32 common)
{
    return f32_select(declined, f32_select(f32_is_nan(rare), f32_splat(NAN), rare), common);
}

/* Defines `narrow` as `wide`, a function with the shape of sf_NAME_f64, rounded to floats. */
#define SF_DEFINE_ROUNDED(narrow, wide)                                       \
    SIMD_INLINE struct sf_value_f32 narrow(vf32 x, vf32 y)                    \
    {                                                                         \
        vf64 xs[F32_PARTS], ys[F32_PARTS], re[F32_PARTS], im[F32_PARTS];      \
        f32_to_parts(xs, x);                                                  \
        f32_to_parts(ys, y);                                                  \
        UNROLLED_FOR (part, F32_PARTS) {                                      \
            struct sf_value value = wide(xs[part], ys[part]);                 \
            re[part] = value.re;                                              \
            im[part] = value.im;                                              \
        }                                                                     \
        return (struct sf_value_f32){f32_from_parts(re), f32_from_parts(im)}; \
    }

/* Gives the common path the shape of sf_NAME_f32, as sf_NAME_common_f32, and defines the former. */
#define SF_DEFINE_PATHS_F32(name, common_call)                             \
    SIMD_INLINE struct sf_value_f32 sf_##name##_common_f32(vf32 x, vf32 y) \
    {                                                                      \
        (void)y;                                                           \
        return common_call;                                                \
    }                                                                      \
    SF_DEFINE_ROUNDED(sf_##name##_rare_f32, sf_##name##_f64)               \
    SIMD_INLINE struct sf_value_f32 sf_##name##_f32(vf32 x, vf32 y)        \
    {                                                                      \
        struct sf_value_f32 value = sf_##name##_common_f32(x, y);          \
        vi32 declined = f32_is_nan(value.re);                              \
        if (mask32_any(declined)) {                                        \
            struct sf_value_f32 rare = sf_##name##_rare_f32(x, y);         \
            value.re = fill_declined(declined, rare.re, value.re);         \
            value.im = fill_declined(declined, rare.im, value.im);         \
        }                                                                  \
        return value;                                                      \
    }

/* A real function whose common path is NAME_common_f32. The arguments are (x) or (x, y). */
#define SF_DEFINE_FUNCTION_F32(name, arguments) \
    SF_DEFINE_PATHS_F32(name, sf_real_f32(name##_common_f32 arguments))

#endif
