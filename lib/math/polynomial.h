/*
 * Polynomials, constant term first. The even and the odd terms each go by Horner's rule in x^2,
 * which halves the chain of dependent operations. The order is part of the published bits.
 */
#ifndef RNGD_MATH_POLYNOMIAL_H
#define RNGD_MATH_POLYNOMIAL_H

#include "simd/simd.h"

#define TERMS_OF(table) (sizeof(table) / sizeof(table)[0])
#define POLYNOMIAL_F64(table, x) polynomial_f64(table, TERMS_OF(table), x)
#define POLYNOMIAL_F32(table, x) polynomial_f32(table, TERMS_OF(table), x)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define DEFINE_POLYNOMIAL(name, element)                                             \
    SIMD_INLINE v##name polynomial_##name(const element *c, size_t terms, v##name x) \
    {                                                                                \
        v##name square = x * x, sums[2];                                             \
        sums[(terms - 1) % 2] = name##_splat(c[terms - 1]);                          \
        sums[terms % 2] = name##_splat(c[terms - 2]);                                \
        UNROLLED                                                                     \
        for (size_t i = 3; i <= terms; i++) {                                        \
            size_t k = terms - i;                                                    \
            sums[k % 2] = name##_fma(sums[k % 2], square, name##_splat(c[k]));       \
        }                                                                            \
        return name##_fma(sums[1], x, sums[0]);                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_POLYNOMIAL(f64, double)
DEFINE_POLYNOMIAL(f32, float)

#endif
