/*
 * The standard normal quantile, in the form of Wichura's AS 241 with fits of our own.
 *
 * Method: with p the tail area and q = 1/2 - p, |z| = q R(EDGE^2 - q^2) for q <= EDGE. That runs on
 *         every lane. The other 3 in 32 are listed, and get |z| = s - T(s - ORIGIN), where
 *         s = sqrt(-2 ln p). R and T are rational.
 * Error:  tests/lib/quantiles.c fails above a relative 2e-15, or 1e-6 in float32.
 */
#include "math/normal_quantile.h"

#include <stdalign.h>

#include "core/distribution.h"
#include "math/log.h"
#include "simd/worklist.h"

/* Three short loops, because a processor overlaps their turns far better than one long one's. */
static void tails(double *z, const double *areas, size_t count)
{
    alignas(64) double s[BLOCK_VALUES];

    for (size_t i = 0; i < count; i += LANES64)
        f64_store(s + i, -2 * sampler_log(f64_abs(f64_load(areas + i))));
    for (size_t i = 0; i < count; i += LANES64)
        f64_store(s + i, f64_sqrt(f64_load(s + i)));
    for (size_t i = 0; i < count; i += LANES64) {
        vf64 root = f64_load(s + i), r = root - QUANTILE_TAIL_ORIGIN;
        vf64 size = root - POLYNOMIAL_F64(QUANTILE_TAIL_P, r) / POLYNOMIAL_F64(QUANTILE_TAIL_Q, r);
        f64_store(z + i, f64_flip_sign(size, f64_load(areas + i)));
    }
}

/* Overwrites the areas. */
static void scatter_tails(double *z, double *areas, const uint16_t *list, size_t listed)
{
    tails(areas, areas, listed);
    for (size_t i = 0; i < listed; i += LANES64)
        f64_scatter(z, list + i, f64_load(areas + i));
}

SIMD_INLINE vi64 in_tail(vf64 area)
{
    return (vi64)(f64_abs(area) < 0.5 - QUANTILE_CENTRAL_EDGE);
}

static bool all_in_tails(const double *areas, size_t count)
{
    for (size_t i = 0; i < count; i += LANES64) {
        if (!mask64_all(in_tail(f64_load(areas + i))))
            return false;
    }
    return true;
}

void PER_BACKEND(normal_quantiles)(double *restrict z, const double *restrict areas, size_t count)
{
    alignas(64) double gathered[BLOCK_VALUES];
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t listed = 0;

    if (all_in_tails(areas, count)) {
        tails(z, areas, count);
        return;
    }
    for (size_t i = 0; i < count; i += LANES64) {
        vf64 area = f64_load(areas + i);
        f64_store(z + i, normal_quantile_central(f64_flip_sign(f64_splat(0.5), area) - area));
        listed = worklist_add(list, listed, i, mask64_bits(in_tail(area)), LANES64);
    }
    listed = worklist_close(list, listed, count);
    if (listed == 0)
        return;

    for (size_t i = 0; i < listed; i += LANES64)
        f64_store(gathered + i, f64_gather(areas, list + i));
    scatter_tails(z, gathered, list, listed);
}

/* The same as normal_quantiles(), but only the tails' areas are ever worked out. */
void PER_BACKEND(normal_quantiles_of_bits)(double *restrict z, const uint64_t *restrict b,
                                           double half_step, size_t count)
{
    alignas(64) double areas[BLOCK_VALUES];
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t listed = 0;

    for (size_t i = 0; i < count; i += LANES64)
        f64_store(z + i, ulps_above(1, u64_load(b + i) >> 12) - 1.5 + half_step);
    for (size_t i = 0; i < count; i += LANES64) {
        vf64 q = f64_load(z + i);
        f64_store(z + i, normal_quantile_central(q));
        listed = worklist_add(list, listed, i,
                              mask64_bits((vi64)(f64_abs(q) > QUANTILE_CENTRAL_EDGE)), LANES64);
    }

    listed = worklist_close(list, listed, count);
    if (listed == 0)
        return;
    for (size_t i = 0; i < listed; i += LANES64) {
        vf64 v = open_f64(u64_gather(b, list + i), half_step);
        f64_store(areas + i, signed_tail_area(v, 1 - v));
    }
    scatter_tails(z, areas, list, listed);
}

/* (n + 1/2) 2^-32. */
SIMD_INLINE vf32 midpoint_f32(vi32 n)
{
    return f32_fma(__builtin_convertvector(n, vf32), f32_splat(0x1p-32F), f32_splat(0x1p-33F));
}

SIMD_INLINE vf32 tail_f32(vu32 w)
{
    /* Complementing the upper half's words keeps their small tail areas exact. */
    vi32 upper = (vi32)w >> 31;
    vf32 s = f32_sqrt(-2.0F * sampler_log_f32(midpoint_f32((vi32)w ^ upper)));
    vf32 r = s - (float)QUANTILE_TAIL_ORIGIN;
    vf32 size = s - POLYNOMIAL_F32(QUANTILE_TAIL_F32_P, r) / POLYNOMIAL_F32(QUANTILE_TAIL_F32_Q, r);
    return f32_flip_sign(size, (vf32)~upper);
}

void PER_BACKEND(normal_quantiles_f32)(float *restrict z, const uint32_t *restrict w, size_t count)
{
    uint16_t list[BLOCK_VALUES + WORKLIST_SLACK];
    size_t listed = 0;

    for (size_t i = 0; i < count; i += LANES32) {
        vf32 q = midpoint_f32((vi32)(u32_load(w + i) ^ 0x80000000));
        vf32 r = f32_fma(-q, q, f32_splat((float)QUANTILE_EDGE_SQUARED));
        f32_store(z + i, q * POLYNOMIAL_F32(QUANTILE_CENTRAL_F32_P, r) /
                             POLYNOMIAL_F32(QUANTILE_CENTRAL_F32_Q, r));
        listed = worklist_add(list, listed, i, mask32_bits((vi32)(r < 0.0F)), LANES32);
    }
    listed = worklist_close(list, listed, count);
    for (size_t i = 0; i < listed; i += LANES32)
        f32_scatter(z, list + i, tail_f32(u32_gather(w, list + i)));
}
