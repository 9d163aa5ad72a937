/* The 128-bit product of 64-bit lanes, from the 32-bit multiply that every back end has. */
#ifndef RNGD_MATH_WIDE_PRODUCT_H
#define RNGD_MATH_WIDE_PRODUCT_H

#include "simd/simd.h"

struct wide_product {
    vu64 high, low;
};

/* (span + 1) x, so that the factor may be 2^64. No partial sum can pass 2^64 - 1. */
SIMD_INLINE struct wide_product times_span_plus_one(vu64 span, vu64 x)
{
    vu64 bottom = u64_mul32(span, x) + (x & UINT32_MAX);
    vu64 inner = u64_mul32(span, x >> 32) + (x >> 32) + (bottom >> 32);
    vu64 middle = u64_mul32(span >> 32, x) + (inner & UINT32_MAX);

    return (struct wide_product){
        .high = u64_mul32(span >> 32, x >> 32) + (inner >> 32) + (middle >> 32),
        .low = u64_join32(bottom, middle),
    };
}

#endif
