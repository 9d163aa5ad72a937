/* Reading a block's bits and parameters, and storing its values, a vector at a time. */
#ifndef RNGD_DISTRIBUTIONS_SHARED_BLOCK_IO_H
#define RNGD_DISTRIBUTIONS_SHARED_BLOCK_IO_H

#include "core/block.h"
#include "distributions/shared/bits.h"
#include "simd/worklist.h"

/* The 16-bit types are worked out in float32 too. */
static inline bool is_single(const rngd_sampler *sampler)
{
    return sampler->dtype != RNGD_FLOAT64;
}

/* The bits of values i onwards, in a block that has b. */
SIMD_INLINE struct bits wide_bits_at(const struct block *block, size_t i)
{
    return (struct bits){u64_load(block->b + i), block->b_is_word};
}

/* The same, in one that has w. */
SIMD_INLINE struct bits narrow_bits_at(const struct block *block, size_t i)
{
    return (struct bits){u64_load_words(block->w + i) << 32, true};
}

SIMD_INLINE struct bits bits_at(const struct block *block, size_t i)
{
    return block->b ? wide_bits_at(block, i) : narrow_bits_at(block, i);
}

/* The numbers of values i onwards, or of a list's entries from i on. */
SIMD_INLINE vu64 numbers_at(struct numbering numbering, const uint16_t *list, size_t i)
{
    if (numbering.listed)
        return LOAD_OR_GATHER(u64, numbering.listed, list, i);

    vu64 places = list ? worklist_entries(list + i) : u64_lane_numbers() + i;
    return numbering.first + u64_mul32(places, u64_splat(numbering.step));
}

/* A parameter of a block's values, read in the same way whether it is a scalar or a column. */
struct real_param {
    const double *column; /* NULL for a scalar */
    vf64 scalar;
};

SIMD_INLINE struct real_param real_param_of(const struct block *block, size_t index)
{
    return (struct real_param){block->columns ? block->columns[index].reals : NULL,
                               f64_splat(block->sampler->arguments[index].value.real)};
}

/* The same, but a scalar stays one beside other parameters' arrays, as its set-up is costly. */
SIMD_INLINE struct real_param costly_param_of(const struct block *block, size_t index)
{
    struct real_param param = real_param_of(block, index);

    if (block->sampler->arguments[index].count == 1)
        param.column = NULL;
    return param;
}

SIMD_INLINE vf64 real_param_at(const struct real_param *param, size_t i)
{
    return param->column ? f64_load(param->column + i) : param->scalar;
}

SIMD_INLINE vf64 real_param_listed(const struct real_param *param, const uint16_t *list)
{
    return param->column ? f64_gather(param->column, list) : param->scalar;
}

/* Both steps at once, where the kernel's speed does not hang on it. */
SIMD_INLINE vf64 load_param(const struct block *block, size_t index, size_t i)
{
    const struct real_param param = real_param_of(block, index);
    return real_param_at(&param, i);
}

/* Stores values i onwards as doubles if `wide`, and otherwise rounded to floats. */
SIMD_INLINE void store_reals(void *out, size_t i, vf64 x, bool wide)
{
    if (wide)
        f64_store((double *)out + i, x);
    else
        f64_store_as_floats((float *)out + i, x);
}

#endif
