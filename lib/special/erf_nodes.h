/*
 * erf and erfc up to 6, as a step d from the nearest node r, a multiple of 1/128.
 *
 * Method: erf(r + d) - erf r = erf'(r) d G(r d, d^2), where G(p, q) is the mean of
 *         exp(-2 p s - q s^2) for s from 0 to 1. That is under a twentieth of erfc r, so its
 *         roundings hardly count there. One series serves every node, so a lane reads only four
 *         numbers and needs no exponential.
 * Source: tools/special/make_coefficients.py.
 */
#ifndef RNGD_SPECIAL_ERF_NODES_H
#define RNGD_SPECIAL_ERF_NODES_H

#include "generated/special_coefficients.h"
#include "simd/look_up.h"
#include "special/dd.h"

struct erf_step {
    struct dd erfc_of_node;
    vf64 slope, erf_rest; /* erf' r, and what erf r adds to 1 - erfc_of_node.hi */
    vf64 d, bend;         /* the step adds slope (d + bend) to erf */
};

/* Adding this rounds to a node, whose number is then the sum's low bits. */
#define ERF_NODE_SHIFT (ROUNDING_SHIFT / ERF_NODES_PER_UNIT)

SIMD_INLINE struct erf_step erf_step_from(vf64 shifted_node, vf64 d)
{
    const vu64 index = (vu64)shifted_node - (vu64)f64_splat(ERF_NODE_SHIFT);
    const vf64 node = shifted_node - ERF_NODE_SHIFT;
    vf64 row[4];

    load_four_columns(rows_at(sf_erf_node_rows, index, 4), row);

    vf64 p = node * d, q = d * d;
    vf64 across = f64_fma(POLYNOMIAL(p, erf_step_series_2), q, POLYNOMIAL(p, erf_step_series_1));
    across = f64_fma(across, q, POLYNOMIAL(p, erf_step_series_0));
    vf64 excess = f64_fma(across, p, q * POLYNOMIAL(q, erf_step_series));
    return (struct erf_step){{row[0], row[1]}, row[2], row[3], d, d * excess};
}

/* To x >= 0, or to the last node if that is less. NaN chooses that node, but stays in the step. */
SIMD_INLINE struct erf_step erf_step_to(vf64 x)
{
    vf64 shifted = f64_min(x, f64_splat(ERF_NODES_END)) + ERF_NODE_SHIFT;
    return erf_step_from(shifted, at_most(x, ERF_NODES_END) - (shifted - ERF_NODE_SHIFT));
}

/* A little below ERF_NODES_END sqrt 2. */
#define NDTR_NODES_END 8.484375

/* The same, to x / sqrt 2. Only the step is rounded, and not the quotient. */
SIMD_INLINE struct erf_step erf_step_to_scaled(vf64 x)
{
    const struct dd scale = dd_constant(inverse_sqrt2_parts);
    vf64 shifted =
        f64_fma(f64_min(x, f64_splat(NDTR_NODES_END)), scale.hi, f64_splat(ERF_NODE_SHIFT));
    vf64 kept = at_most(x, NDTR_NODES_END), node = shifted - ERF_NODE_SHIFT;

    return erf_step_from(shifted, f64_fma(kept, scale.lo, f64_fma(kept, scale.hi, -node)));
}

SIMD_INLINE vf64 erf_after(struct erf_step step)
{
    vf64 rise = f64_fma(step.slope, step.d, f64_fma(step.slope, step.bend, step.erf_rest));
    return (1.0 - step.erfc_of_node.hi) + rise;
}

SIMD_INLINE vf64 erfc_after(struct erf_step step)
{
    return step.erfc_of_node.hi + f64_fma(-step.slope, step.d + step.bend, step.erfc_of_node.lo);
}

#endif
