/*
 * What a distribution's draw is given. A kernel needs to know nothing else of the distribution, on
 * a CPU (scalar_kernel.h) or a GPU (cuda/). Where rngd_device.h checks a parameter too, its domain
 * stands beside its number in the distribution's header.
 */
#ifndef RNGD_DISTRIBUTIONS_SHARED_INPUTS_H
#define RNGD_DISTRIBUTIONS_SHARED_INPUTS_H

#include "base/dtype.h"
#include "core/param.h"
#include "distributions/shared/bits.h"
#include "distributions/shared/side.h"

/* What there is to know of one vector of values. */
struct inputs {
    struct bits bits;
    struct side side;
    bool is_narrow; /* `bits` is one word, and the type is not float64 */
    const struct float_format *format;
    unsigned given; /* bit i is set if parameter i was */
    vi64 params[COLUMNS_MAX];
    const void *workspace; /* what the method's begin() made. A GPU has a copy of its bytes */
};

SIMD_INLINE void set_input_bits(struct inputs *in, struct bits bits, bool is_narrow, uint64_t seed,
                                vu64 position)
{
    in->bits = bits;
    in->side = side_of(seed, bits.b, position);
    in->is_narrow = is_narrow;
}

SIMD_INLINE vf64 real_input(const struct inputs *in, size_t param)
{
    return (vf64)in->params[param];
}

SIMD_INLINE vi64 integer_input(const struct inputs *in, size_t param)
{
    return in->params[param];
}

enum {
    LOCATION,
    SCALE
};

#endif
