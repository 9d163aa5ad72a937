/* Pareto's law from `scale` upwards, by inversion: its logarithm is exponential. */
#ifndef RNGD_LAWS_PARETO_LAW_H
#define RNGD_LAWS_PARETO_LAW_H

#include "laws/exponential_law.h"
#include "math/round_to_type.h"
#include "math/scaled_exp.h"

SIMD_INLINE vf64 pareto_log(vf64 alpha, struct bits bits)
{
    return standard_exponential_value(bits) / alpha;
}

SIMD_INLINE vf64 pareto_of(vf64 scale, vf64 logarithm, const struct float_format *format)
{
    return f64_max(scaled_exp(scale, logarithm),
                   bounds_rounded_inwards(scale, scale, format).least);
}

LAW vf64 pareto_value(vf64 alpha, vf64 scale, const struct float_format *format, struct bits bits)
{
    return pareto_of(scale, pareto_log(alpha, bits), format);
}

#endif
