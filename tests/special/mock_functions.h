/*
 * Functions for the tests alone, of kinds that the catalogue may lack. Each argument has a weight
 * of its own, so a result shows whether they all arrived, and in order.
 */
#ifndef RNGD_TESTS_SPECIAL_MOCK_FUNCTIONS_H
#define RNGD_TESTS_SPECIAL_MOCK_FUNCTIONS_H

#include "special/ff.h"

SIMD_INLINE vf64 digits_of(vf64 hundreds, vf64 tens, vf64 units)
{
    return hundreds * 100.0 + tens * 10.0 + units;
}

SIMD_INLINE vi64 three_covers(vf64 a, vf64 b, vf64 x)
{
    (void)a, (void)b;
    return WHERE(x >= 0);
}

SIMD_INLINE vf64 three_common(vf64 a, vf64 b, vf64 x)
{
    return nan_unless(three_covers(a, b, x), digits_of(a, b, x));
}

SIMD_INLINE vf64 three_rare(vf64 a, vf64 b, vf64 x)
{
    return digits_of(a, b, -x);
}

SIMD_INLINE vf32 three_common_f32(vf32 a, vf32 b, vf32 x)
{
    return f32_nan_unless(WHERE32(x >= 5), a * 100.0F + b * 10.0F + x);
}

/* A third of a whole number is seldom a float, so its rounding shows. */
SIMD_INLINE vf64 eight_common(vf64 a, vf64 b, vf64 c, vf64 d, vf64 e, vf64 f, vf64 g, vf64 h)
{
    return (digits_of(f64_splat(0), a, b) * 1e6 + digits_of(c, d, e) * 1e3 + digits_of(f, g, h)) /
           3.0;
}

SIMD_INLINE struct complex_f64 turned_common(vf64 a, vf64 b, vf64 x)
{
    return (struct complex_f64){nan_unless(WHERE(x >= 0), digits_of(a, b, x) / 3.0),
                                digits_of(x, b, a)};
}

// clang-format off
#define EACH_MOCK_FUNCTION(ROW) \
    ROW(three, (a, b, x), three_covers, three_common, three_rare, three_common_f32, \
        "100 a + 10 b + |x|", "all numbers", .ulps = 2, .examples = {{1, 1}, {2, 2}, {0, 9}}, \
        .hashes = {0x7F363B1B1801E5FB, 0x9CCA44241CD379B6}) \
    ROW(eight, (a, b, c, d, e, f, g, h), EVERYWHERE, eight_common, NO_RARE_PATH, ROUNDED, \
        "A third of the number with these digits", "all numbers", .ulps = 4, \
        .examples = {{1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 6}, {7, 7}, {0, 9}}, \
        .hashes = {0x0E1289BCF283A1DA, 0xE0B7164B7D2BBF22}) \
    ROW(turned, (a, b, x), EVERYWHERE, turned_common, NO_RARE_PATH, ROUNDED, \
        "A third of the number with these digits, plus i times their reverse", "x >= 0", \
        .ulps = 2, .examples = {{1, 1}, {2, 2}, {0, 9}}, \
        .hashes = {0xA5EEC2F071C1ED0E, 0x3426088FA76B2F95})
// clang-format on

#endif
