/*
 * The exponential and the logarithm in floats, to about 28 bits.
 *
 * Method: Tang's table methods, with polynomials in r.
 *             exp x = 2^k 2^(j / 32) exp r,       |r| <= ln 2 / 64
 *             ln x = k ln 2 + ln c + ln(1 + r),   |r| < 2^-5
 * Source: tools/special/make_float32_coefficients.py.
 */
#ifndef RNGD_SPECIAL_EXP_LOG_F32_H
#define RNGD_SPECIAL_EXP_LOG_F32_H

#include "special/pieces_f32.h"

/* mantissa * 2^k */
struct power_f32 {
    struct ff mantissa;
    vu32 exponent_bits; /* k, in the place of a float's exponent */
};

/* For |x.hi| <= 170, and |x.lo| far below 2^-7. The mantissa is near [1, 2). */
SIMD_INLINE struct power_f32 exp_of_ff(struct ff x)
{
    vf32 shifted = f32_fma(x.hi, f32_splat(exp_step_f32[2]), f32_splat(ROUNDING_SHIFT_F32));
    vf32 steps_down = ROUNDING_SHIFT_F32 - shifted;
    /* The first fma is exact: its result is a multiple of 2^-30 below 2^-6. */
    vf32 r = f32_fma(steps_down, f32_splat(exp_step_f32[0]), x.hi) +
             f32_fma(steps_down, f32_splat(exp_step_f32[1]), x.lo);
    vf32 series = f32_fma(r, f32_splat(exp_series_f32[1]), f32_splat(exp_series_f32[0]));
    vf32 row[F32_TABLE_COLUMNS];

    f32_table_row(&sf_exp_table_f32, (vu32)shifted, row);
    return (struct power_f32){{row[0], f32_fma(row[0], f32_fma(r * r, series, r), row[1])},
                              (vu32)shifted >> 5 << 23};
}

/*
 * x 2^k, where k is within 126 of a constant, and x times 2^centre is exact. It overflows and
 * underflows as a single product does.
 */
SIMD_INLINE vf32 scale_about_f32(vf32 x, struct power_f32 power, int centre)
{
    return x * (vf32)u32_splat((uint32_t)(127 + centre) << 23) *
           (vf32)(power.exponent_bits + ((uint32_t)(127 - centre) << 23));
}

/* Logarithms take positive normal numbers below this. */
#define LOG_END_F32 0x1p126F

/* ln x = base + ln(1 + r), where base.hi is 0 or larger than r. */
struct log_reduction_f32 {
    struct ff base;
    vf32 r;     /* exact */
    vf32 slope; /* of r, as x changes */
};

SIMD_INLINE struct log_reduction_f32 log_reduce_f32(vf32 x)
{
    /* x = 2^k m, with m from half a row below the first node, 45 / 64, to twice that. */
    vu32 bits = (vu32)x - (UINT32_C(0x3f340000) - (UINT32_C(1) << 17));
    vu32 exponent_bits = bits & UINT32_C(0xff800000);
    vf32 k = f32_from_i32((vi32)bits >> 23);
    vf32 row[F32_TABLE_COLUMNS];

    f32_table_row(&sf_log_table_f32, bits >> 18, row);
    /* base.hi is a multiple of 2^-16 and r one of 2^-29, as 1 / c has 6 bits: both are exact. */
    return (struct log_reduction_f32){
        .base = {f32_fma(k, f32_splat(short_ln2_parts_f32[0]), row[0]),
                 f32_fma(k, f32_splat(short_ln2_parts_f32[1]), row[1])},
        .r = f32_fma((vf32)((vu32)x - exponent_bits), row[2], f32_splat(-1)),
        .slope = row[2] * (vf32)((vu32)f32_splat(1) - exponent_bits)};
}

/* base + ln(1 + r) */
SIMD_INLINE struct ff log_finish_f32(struct ff base, vf32 r)
{
    struct ff sum = ff_fast_sum(base.hi, r);
    vf32 square = r * r;
    vf32 series =
        f32_fma(f32_fma(r, f32_splat(log_series_f32[3]), f32_splat(log_series_f32[2])), square,
                f32_fma(r, f32_splat(log_series_f32[1]), f32_splat(log_series_f32[0])));
    return (struct ff){sum.hi, f32_fma(square, series, sum.lo + base.lo)};
}

SIMD_INLINE struct ff log_to_ff(vf32 x)
{
    struct log_reduction_f32 reduced = log_reduce_f32(x);
    return log_finish_f32(reduced.base, reduced.r);
}

/* ln(1 + x), for x above -1. */
SIMD_INLINE struct ff log_one_plus_f32(vf32 x)
{
    /* The sum less 1 is exact up to 2^24, and beyond that the 1 does not count. */
    struct ff sum = ff_fast_sum(f32_splat(1), x);
    struct log_reduction_f32 reduced = log_reduce_f32(sum.hi);
    struct ff r = ff_fast_sum(reduced.r, sum.lo * reduced.slope);

    reduced.base.lo += r.lo;
    return log_finish_f32(reduced.base, r.hi);
}

#endif
