/*
 * Makes a method's kernel from a law. The descriptor's file says which inputs the law takes:
 *
 *     SIMD_INLINE vf64 value_of(const struct inputs *in)
 *     {
 *         return exponential_value(real_input(in, SCALE), in->bits);
 *     }
 *
 *     DEFINE_REAL_KERNEL(kernel, value_of)
 *
 * Fixed parameters get loops of their own, so the compiler lifts a simple set-up out of them. A
 * value_of() that a schedule stands in for is better left plain static, and compiled only once.
 */
#ifndef RNGD_METHODS_LAW_KERNEL_H
#define RNGD_METHODS_LAW_KERNEL_H

#include "laws/side.h"
#include "methods/block_io.h"

/* What there is to know of one vector of a block's values. */
struct inputs {
    struct bits bits;
    struct side side;
    bool is_narrow; /* the block has w, so `bits` is one word and the type is not float64 */

    /* For the functions below. */
    const struct block *block;
    const union scalar *scalars; /* NULL if the parameters vary */
    size_t i;
};

SIMD_INLINE vf64 real_input(const struct inputs *in, size_t param)
{
    return in->scalars ? f64_splat(in->scalars[param].real)
                       : f64_load(in->block->columns[param].reals + in->i);
}

SIMD_INLINE vi64 integer_input(const struct inputs *in, size_t param)
{
    return in->scalars ? i64_splat(in->scalars[param].integer)
                       : i64_load(in->block->columns[param].integers + in->i);
}

/* Each value's place in the whole result. */
SIMD_INLINE vu64 index_input(const struct inputs *in)
{
    return numbers_at(in->block->indices, NULL, in->i);
}

SIMD_INLINE const struct float_format *format_input(const struct inputs *in)
{
    return dtype_format(in->block->sampler->dtype);
}

SIMD_INLINE struct inputs inputs_at(const struct block *block, const union scalar *scalars,
                                    bool is_narrow, size_t i)
{
    struct bits bits = is_narrow ? narrow_bits_at(block, i) : wide_bits_at(block, i);
    struct side side = side_of(block->seed, bits.b, numbers_at(block->positions, NULL, i));

    return (struct inputs){bits, side, is_narrow, block, scalars, i};
}

/* A copy, which the compiler knows that no store can change. */
SIMD_INLINE void copy_scalars(union scalar scalars[PARAMS_MAX], const rngd_sampler *sampler)
{
    EACH_LANE (param, PARAMS_MAX)
        scalars[param] = sampler->arguments[param].value;
}

/* Defines a kernel that calls loop(out, block, scalars) with `scalars` known to be NULL or not. */
#define DEFINE_KERNEL_OF_LOOP(kernel, loop)                  \
    static void kernel(void *out, const struct block *block) \
    {                                                        \
        const struct block copy = *block;                    \
        union scalar scalars[PARAMS_MAX];                    \
                                                             \
        copy_scalars(scalars, copy.sampler);                 \
        if (copy.columns)                                    \
            loop(out, &copy, NULL);                          \
        else                                                 \
            loop(out, &copy, scalars);                       \
    }

/* value_of() gives a vf64, which is then rounded to the sampler's type. */
#define DEFINE_REAL_KERNEL(kernel, value_of)                              \
    SIMD_INLINE void kernel##_loop(void *out, const struct block *block,  \
                                   const union scalar *scalars)           \
    {                                                                     \
        const bool wide = block->sampler->dtype == RNGD_FLOAT64;          \
                                                                          \
        for (size_t i = 0; block->b && i < block->count; i += LANES64) {  \
            const struct inputs in = inputs_at(block, scalars, false, i); \
            store_reals(out, i, value_of(&in), wide);                     \
        }                                                                 \
        for (size_t i = 0; block->w && i < block->count; i += LANES64) {  \
            const struct inputs in = inputs_at(block, scalars, true, i);  \
            store_reals(out, i, value_of(&in), false);                    \
        }                                                                 \
    }                                                                     \
    DEFINE_KERNEL_OF_LOOP(kernel, kernel##_loop)

/* value_of() gives a vi64. */
#define DEFINE_INTEGER_KERNEL(kernel, value_of)                             \
    SIMD_INLINE void kernel##_loop(int64_t *out, const struct block *block, \
                                   const union scalar *scalars)             \
    {                                                                       \
        for (size_t i = 0; i < block->count; i += LANES64) {                \
            const struct inputs in = inputs_at(block, scalars, false, i);   \
            i64_store(out + i, value_of(&in));                              \
        }                                                                   \
    }                                                                       \
    DEFINE_KERNEL_OF_LOOP(kernel, kernel##_loop)

#endif
